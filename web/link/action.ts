import { useState } from 'preact/hooks';
import { EXIT } from '../../src/kernel/refusal.ts';
import { call, type Refused } from './call.ts';
import type { InputOf, Name } from './commands.ts';
import { askPassphrase, isLocked } from './key.ts';
import { createStore } from './store.ts';

export interface Notice {
  title: string;
  /** The command's progress, and then its own account of what it did. */
  detail: string;
  state: 'working' | 'done' | 'attention';
  /** The event that would be annulled. */
  undo?: string | undefined;
}

/** Outside the control that began it, since that often goes with the first event that the command writes. */
export const notice = createStore<Notice | undefined>(undefined);

/** Runs commands that write. A refusal is kept for the control to show, so that what was typed is not lost. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Refused>();
  async function run<Called extends Name>(name: Called, input: InputOf<Called>, title: string) {
    setBusy(true);
    setError(undefined);
    let spoke = false;
    const ask = () =>
      call(name, input, (progress) => {
        spoke = true;
        notice.set({ title: 'Working', detail: 'say' in progress ? progress.say : progress.live, state: 'working' });
      });
    let answer = await ask();
    const locked = !answer.ok && answer.error.code === 'needs-owner' && isLocked();
    if (locked && (await askPassphrase())) answer = await ask();
    setBusy(false);
    if (!answer.ok) {
      setError(answer.error);
      if (spoke) notice.set({ title: 'Not done', detail: answer.error.message, state: 'attention' });
    } else if (answer.exit === EXIT.owner) notice.set({ title: 'It waits in your inbox', detail: '', state: 'done' });
    else if (answer.exit !== EXIT.done) notice.set({ title: 'Not finished', detail: answer.text, state: 'attention' });
    else notice.set({ title, detail: '', state: 'done', undo: answer.data.undo?.split(' ').at(-1) });
    return answer.ok;
  }
  return { run, busy, error };
}

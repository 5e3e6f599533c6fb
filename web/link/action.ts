import { useState } from 'preact/hooks';
import { call, type Refused } from './call.ts';
import type { InputOf, Name } from './commands.ts';
import { askPassphrase, isLocked } from './key.ts';
import { notice, noticeOf } from './notice.ts';

const STILL_LOCKED: Refused = {
  code: 'needs-owner',
  message: 'Your key is still locked, so nothing was signed.',
  hints: [],
};

/** Runs commands that write. A refusal is kept for the control to show, so that what was typed is not lost. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Refused>();
  /** `build` is the unit or brief that this frees to be built, which is then offered. */
  async function run<Called extends Name>(name: Called, input: InputOf<Called>, title: string, build?: string) {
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
    if (locked) answer = (await askPassphrase()) ? await ask() : { ok: false, error: STILL_LOCKED };
    setBusy(false);
    if (answer.ok) notice.set({ ...noticeOf(answer, title), build });
    else {
      setError(answer.error);
      if (spoke) notice.set({ title: 'Not done', detail: answer.error.message, state: 'attention' });
    }
    return answer.ok;
  }
  return { run, busy, error, forget: () => setError(undefined) };
}

import type { Refused } from './call.ts';
import { GRANT, pulse, request } from './pulse.ts';
import { createStore } from './store.ts';

/** Set while the passphrase is being asked for; called with whether the key was opened. */
export const askingPassphrase = createStore<{ settle(opened: boolean): void } | undefined>(undefined);

export const isLocked = () => pulse.get()?.key === 'locked' && pulse.get()?.writer.by === 'person';

export async function askPassphrase() {
  const opened = await new Promise<boolean>((settle) => askingPassphrase.set({ settle }));
  askingPassphrase.set(undefined);
  return opened;
}

/** The passphrase is not kept: the server gives this tab a grant for it. */
export async function unlock(passphrase: string): Promise<Refused | undefined> {
  const { data, error } = await (await request('grant', { method: 'POST', body: passphrase })).json();
  if (data) sessionStorage.setItem(GRANT, data.grant);
  return error;
}

export const lock = () => request('grant', { method: 'DELETE' });

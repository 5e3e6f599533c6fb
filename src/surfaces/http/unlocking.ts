import { randomUUID } from 'node:crypto';
import { isLocked, keyFile, loadKey } from '../../host/keys.ts';
import type { Prompter, Session } from '../../project/session.ts';

/**
 * A locked key is opened for one browser tab, not for the server. The tab trades the passphrase for a grant, which it
 * sends with each command and which is worth nothing once this process has ended.
 */
export function createUnlocking({ env }: Session) {
  const file = keyFile(env, 'owner');
  const passphrases = new Map<string | undefined, string>();
  return {
    stateFor(grant: string | undefined) {
      if (!isLocked(file)) return 'open';
      return passphrases.has(grant) ? 'unlocked' : 'locked';
    },
    unlock(passphrase: string) {
      if (isLocked(file)) loadKey(file, passphrase);
      const grant = randomUUID();
      passphrases.set(grant, passphrase);
      return grant;
    },
    lock: (grant: string | undefined) => passphrases.delete(grant),
    /** It gives the passphrase, and answers nothing else. */
    prompterFor(grant: string | undefined): Prompter | undefined {
      const passphrase = passphrases.get(grant);
      if (passphrase === undefined) return undefined;
      return { ask: async (_question, options) => (options?.secret ? passphrase : undefined) };
    },
  };
}

export type KeyState = ReturnType<ReturnType<typeof createUnlocking>['stateFor']>;

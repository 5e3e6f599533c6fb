import { setTimeout as sleep } from 'node:timers/promises';
import { sha256 } from '../../kernel/digest.ts';
import type { Session } from '../../project/session.ts';
import { projectsFor } from './projects.ts';
import type { KeyState } from './unlocking.ts';

const LOOK_EVERY_MS = 100;
const HOLD_MS = 20_000;

/** All that a page needs to know that something has changed. */
export async function pulseOf(session: Session, wanted: string | undefined, key: KeyState) {
  const { project, projects, state } = await projectsFor(session, wanted);
  const now = { project, projects, events: state?.length, writer: session.writer, key };
  return { ...now, stamp: sha256(JSON.stringify(now)) };
}

export type Pulse = Awaited<ReturnType<typeof pulseOf>>;

/** Answers as soon as anything differs from the pulse that was `seen`. */
export async function nextPulse(look: () => Promise<Pulse>, seen: string | undefined, left: AbortSignal) {
  const until = Date.now() + HOLD_MS;
  for (;;) {
    const pulse = await look();
    if (pulse.stamp !== seen || left.aborted || Date.now() > until) return pulse;
    await sleep(LOOK_EVERY_MS);
  }
}

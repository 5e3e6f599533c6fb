import { setTimeout as sleep } from 'node:timers/promises';
import { version } from '../../../package.json';
import { Refusal } from '../../kernel/refusal.ts';
import { count } from '../../kernel/text.ts';
import { parseIdentity } from '../jobs.ts';
import type { Post } from '../post.ts';

const LOOK_MS = 2000;
const FIRST_WAIT_MS = 30_000;
/** A worker whose places are all taken does not poll, so Temporal may forget it. */
const HEARD_MS = 60_000;

export const workerCommand = ({ server }: Post) => `muster worker --fleet ${server.address}`;

/** Keeps count of the agents that enrolled workers have room for, until `signal` aborts. It waits a little for the first. */
export async function openRoster(post: Post, signal: AbortSignal) {
  const { say } = post.context.session;
  const workers = new Map<string, { name: string; slots: number; heard: number }>();
  let told = '';

  async function look() {
    const identities = await post.server.pollersOf(post.queue('checks'));
    if (!identities) return;
    for (const { key, slots } of identities.flatMap((identity) => parseIdentity(identity) ?? [])) {
      const machine = await post.enrolled(key);
      if (machine) workers.set(key, { name: machine.name, slots, heard: Date.now() });
    }
    for (const [key, { heard }] of workers) if (Date.now() - heard > HEARD_MS) workers.delete(key);
    const names = [...workers.values()].map(({ name, slots }) => `${name} (${count(slots, 'agent')})`).sort();
    const news = `Fleet: ${names.join(', ') || `no worker. To start one, in its clone: ${workerCommand(post)}`}`;
    if (news !== told) say(news);
    told = news;
  }

  const rest = () => sleep(LOOK_MS, undefined, { signal }).catch(() => {});
  const until = Date.now() + FIRST_WAIT_MS;
  for (await look(); workers.size === 0; await look()) {
    if (Date.now() > until)
      throw new Refusal(
        'no-workers',
        `No enrolled worker with Muster ${version} takes this project's jobs at ${post.server.address}. Start one in a clone on each machine.`,
        [workerCommand(post)],
      );
    await rest();
    signal.throwIfAborted();
  }
  void (async () => {
    for (await rest(); !signal.aborted; await rest()) await look().catch(() => {});
  })();

  return {
    room: () =>
      Math.max(
        1,
        [...workers.values()].reduce((sum, { slots }) => sum + slots, 0),
      ),
    heardFrom(key: string) {
      const worker = workers.get(key);
      if (worker) worker.heard = Date.now();
    },
  };
}

export type Roster = Awaited<ReturnType<typeof openRoster>>;

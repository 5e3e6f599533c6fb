import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../kernel/refusal.ts';
import type { Cargo } from './cargo.ts';
import type { Answer, Beat } from './jobs.ts';
import type { Machine, Post } from './post.ts';
import { BEAT_MS } from './temporal/server.ts';

export interface Following {
  id: string;
  cargo: Cargo;
  /** On abort the job is cancelled, and what it has by then is still its answer. */
  signal: AbortSignal;
  silenceMs: number;
  onBeat?(beat: Beat, machine: Machine): Promise<void> | void;
  onWait?(ms: number): void;
}

/** With no answer, `machine` is the enrolled one that had it, if any had. `open`: it may still be running. */
export type Outcome<Value> =
  { answer: Answer<Value>; machine: Machine } | { answer?: undefined; machine?: Machine | undefined; open?: true };

/** Follows an activity to its end. Silence counts only while the server answers, so an outage of any length costs nothing. */
export async function follow<Value>(post: Post, following: Following): Promise<Outcome<Value>> {
  const { server } = post;
  const { id, cargo, signal, silenceMs } = following;
  const over = new AbortController();
  let alarm = new AbortController();
  const wake = () => alarm.abort();
  void server.answered(id, over.signal).then(wake);
  signal.addEventListener('abort', wake, { signal: over.signal });
  if (signal.aborted) wake();
  const read = <Content>(part: string, packet: unknown) =>
    post.read<Content>(`${id} ${part}`, packet, cargo).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return undefined;
    });
  let [silent, count, looked, cancelled] = [0, -1, Date.now(), false];
  let machine: Machine | undefined;
  try {
    for (;;) {
      await sleep(BEAT_MS, undefined, { signal: alarm.signal }).catch(() => {
        alarm = new AbortController();
      });
      if (signal.aborted && !cancelled) cancelled = await server.cancel(id);
      const seen = await server.look(id);
      const elapsed = Date.now() - looked;
      looked += elapsed;
      if (!seen && signal.aborted) return { machine, open: true };
      if (!machine && seen?.state !== 'running' && seen?.state !== 'closed') following.onWait?.(elapsed);
      // This process may itself have been asleep.
      silent = seen?.state === 'running' ? silent + Math.min(elapsed, 2 * BEAT_MS) : 0;
      const beat = await read<Beat>('beat', seen?.beat);
      if (beat && beat.value.count > count) {
        [silent, count, machine] = [0, beat.value.count, beat.from];
        await following.onBeat?.(beat.value, machine);
      }
      if (seen?.state === 'closed') {
        const letter = await read<Answer<Value>>('answer', seen.result);
        return letter ? { answer: letter.value, machine: letter.from } : { machine };
      }
      if (silent > silenceMs && (await server.terminate(id))) return { machine };
    }
  } finally {
    over.abort();
  }
}

/** Puts a letter on a queue, for `to` or any enrolled machine, and follows it. */
export async function ask<Value>(post: Post, queue: string, value: object, following: Following, to?: string) {
  const { id, cargo, signal } = following;
  const packet = await post.write(`${id} ask`, value, cargo, to);
  for (let since = Date.now(); !(await post.server.offer(id, post.queue(queue), packet)); since = Date.now()) {
    if (signal.aborted) return { open: true } as Outcome<Value>;
    await sleep(BEAT_MS);
    following.onWait?.(Date.now() - since);
  }
  return follow<Value>(post, following);
}

import { maskCredentials } from '../kernel/credentials.ts';
import type { Spend } from '../kernel/spend.ts';
import { clip } from '../kernel/text.ts';
import type { Cargo } from './cargo.ts';
import type { Answer, Beat, Doing } from './jobs.ts';
import type { Post } from './post.ts';
import type { Task } from './temporal/poll.ts';
import { BEAT_MS } from './temporal/server.ts';

// So that a heartbeat is always short enough to travel inline.
const MOST_LINES = 8;
const MOST_CHARACTERS = 300;

export interface Reporter {
  onActivity(doing: Doing): void;
  onSpend(spend: Spend): void;
  /** False once whoever asked has given the task up. */
  isWanted(): Promise<boolean>;
}

/** Does `work` for the machine `to`, with word of it every second, and gives the sealed answer. */
export async function respond(
  post: Post,
  task: Task,
  { cargo, to, hasErrands }: { cargo: Cargo; to: string; hasErrands?(): boolean },
  work: (reporter: Reporter) => Promise<Answer>,
) {
  const state: Beat = { count: 0, doing: [], done: 0 };
  // A beat that fails is a beat missed.
  const beat = () =>
    post
      .write(`${task.id} beat`, { ...state, count: state.count++, hasErrands: hasErrands?.() }, cargo, to)
      .then(task.beat)
      .catch(() => {});
  await beat();
  const timer = setInterval(beat, BEAT_MS);
  const { isWanted } = task;
  try {
    const answer = await work({
      isWanted,
      onActivity({ kind, text }) {
        state.doing = [...state.doing, { kind, text: clip(maskCredentials(text), MOST_CHARACTERS) }].slice(-MOST_LINES);
        state.done++;
      },
      onSpend(spend) {
        state.spend = spend;
      },
    });
    return (await isWanted()) ? await post.write(`${task.id} answer`, answer, cargo, to) : undefined;
  } finally {
    clearInterval(timer);
  }
}

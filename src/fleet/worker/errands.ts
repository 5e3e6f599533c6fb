import { randomId } from '../../kernel/ids.ts';
import { EXIT } from '../../kernel/refusal.ts';
import type { Printed, Session } from '../../project/session.ts';
import type { Cargo } from '../cargo.ts';
import { ask } from '../follow.ts';
import type { Errand } from '../jobs.ts';
import type { Post } from '../post.ts';

const PATIENCE_MS = 60_000;
const NO_ANSWER = 'The machine that keeps the ledger did not answer. Go on without this command.\n';

/** An agent's `muster` commands run on the coordinator, which alone has the ledger as it stands. */
export function createErrands(post: Post, stopping: AbortSignal) {
  const underWay = new Set<{ cargo: Cargo }>();

  async function send(errand: Errand, coordinator: string, cargo: Cargo): Promise<Printed> {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    const signal = AbortSignal.any([stopping, patience.signal]);
    const following = { id: randomId('errand'), cargo, signal, silenceMs: PATIENCE_MS };
    underWay.add(following);
    try {
      const { answer } = await ask<Printed>(post, cargo.folder, errand, following, coordinator);
      return answer && 'value' in answer ? answer.value : { stdout: '', stderr: NO_ANSWER, exit: EXIT.refused };
    } finally {
      clearTimeout(timer);
      underWay.delete(following);
    }
  }

  return {
    forwardTo:
      (coordinator: string, cargo: Cargo): Session['serveAgent'] =>
      (argv, { writer }) =>
        send({ argv, actor: writer.actor }, coordinator, cargo),
    anyFor: (folder: string) => [...underWay].some(({ cargo }) => cargo.folder === folder),
  };
}

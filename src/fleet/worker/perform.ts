import type { Verdict } from '../../gate/types.ts';
import { setRef } from '../../host/git/objects.ts';
import { signReceipts } from '../../runner/gate-terms.ts';
import { workRef } from '../../site/saved-work.ts';
import type { Cargo } from '../cargo.ts';
import { type Job, needsOf } from '../jobs.ts';
import type { Reporter } from '../respond.ts';
import type { Guest } from './sites.ts';

interface Means extends Reporter {
  cargo: Cargo;
  signal: AbortSignal;
}

async function attempt(job: Job & { kind: 'attempt' }, { crew, site }: Guest, means: Means) {
  const { assignment, role, limits } = job;
  const { signal, onActivity, onSpend, cargo } = means;
  const { discard, ...attempted } = await crew.attempt(assignment, { role, limits, signal, onActivity, onSpend });
  const { commit } = attempted.work;
  const ref = workRef(assignment.unit, commit);
  onSpend(attempted.spend);
  await discard();
  if (await means.isWanted()) {
    await cargo.send(commit);
    await setRef(site.context.repository, ref, null);
  } else
    site.context.session.say(
      `${assignment.unit}  Its run has gone on without this attempt, which stays here as ${ref}`,
    );
  return attempted;
}

/** A cancelled job does not wait for its checks, which other jobs may share. */
async function signed(judging: Promise<Verdict>, { site: { context } }: Guest, signal: AbortSignal) {
  const verdict = await new Promise<Verdict>((resolve, reject) => {
    const cancel = () => reject(signal.reason);
    signal.addEventListener('abort', cancel);
    judging.then(resolve, reject).finally(() => signal.removeEventListener('abort', cancel));
  });
  return { ...verdict, receipts: signReceipts(verdict.receipts, context, await context.read()) };
}

/** Runs a job with this machine's own crew: the same attempt and the same gate as in a local run. */
export async function perform(job: Job, guest: Guest, means: Means) {
  const { crew, listeners } = guest;
  const { signal, onActivity, onSpend } = means;
  const { unit, commits } = needsOf(job);
  for (const commit of commits) await means.cargo.receive(commit);
  signal.throwIfAborted();
  listeners.set(unit, (text) => onActivity({ kind: 'step', text }));
  switch (job.kind) {
    case 'attempt':
      return attempt(job, guest, means);
    case 'review':
      return crew.review(job.reading, { role: job.role, limits: job.limits, signal, onSpend });
    case 'baseline':
      return signed(crew.gate.baseline(...job.args), guest, signal);
    case 'judge':
      return signed(crew.gate.judge(...job.args), guest, signal);
    case 'judgeMerged':
      return signed(crew.gate.judgeMerged(...job.args), guest, signal);
  }
}

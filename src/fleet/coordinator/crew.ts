import type { Asked } from '../../agents/ask.ts';
import type { Review } from '../../gate/review/review.ts';
import type { UnitVerdict, Verdict } from '../../gate/types.ts';
import type { Spend } from '../../kernel/spend.ts';
import type { Attempted } from '../../runner/attempt.ts';
import type { Call, Crew } from '../../runner/crew.ts';
import { keepCommit } from '../../site/saved-work.ts';
import type { Job } from '../jobs.ts';
import { createDispatcher, type Fleet } from './dispatch.ts';

/** What needs only git, such as screening a diff, and all that planning asks for, stays with the `local` crew. */
export function fleetCrew(fleet: Fleet, local: Crew): Crew {
  const { site, post, cargo, roster } = fleet;
  const dispatch = createDispatcher(fleet);
  // A lane is proved once more for its delivery, and the worker that is asked then may not be the one that remembers.
  let lastMerge: { question: string; verdict: Verdict; machine: string } | undefined;

  async function judged<Result extends Verdict>(job: Job) {
    const { value, machine, drop } = await dispatch<Result>(job, site);
    drop();
    return { verdict: value, machine: machine.key };
  }

  async function paid<Result extends { spend: Spend }>(job: Job, call: Call) {
    const { value, drop, onSpend } = await dispatch<Result>(job, call);
    onSpend(value.spend);
    return { value, drop };
  }

  return {
    parallel: (asked = Infinity) => Math.min(asked, roster.room()),

    gate: {
      ...local.gate,
      baseline: async (...args) => (await judged({ kind: 'baseline', args })).verdict,
      judge: async (...args) => (await judged<UnitVerdict>({ kind: 'judge', args })).verdict,
      async judgeMerged(...args) {
        const question = JSON.stringify(args);
        const known = lastMerge;
        if (known?.question === question && (await post.enrolled(known.machine))) return known.verdict;
        const { verdict, machine } = await judged({ kind: 'judgeMerged', args });
        if (verdict.findings.length === 0) lastMerge = { question, verdict, machine };
        return verdict;
      },
    },

    async attempt(assignment, call) {
      const { role, limits } = call;
      const { value, drop } = await paid<Attempted>({ kind: 'attempt', assignment, role, limits }, call);
      await cargo.receive(value.work.commit);
      await keepCommit(site.context.repository, assignment.unit, value.work.commit);
      return { ...value, discard: async () => drop() };
    },

    async review(reading, call) {
      const { role, limits } = call;
      const { value, drop } = await paid<Asked<Review>>({ kind: 'review', reading, role, limits }, call);
      drop();
      return value;
    },
  };
}

import { mergeFailed, proofSuspended } from '../../domain/proof/events.ts';
import type { Receipt } from '../../domain/proof/receipt.ts';
import { isClosed, type Unit } from '../../domain/work/model.ts';
import type { Verdict } from '../../gate/types.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import { candidateOf, receiptsFor, signReceipts } from '../gate-terms.ts';
import { masked } from '../judgement.ts';
import type { Works } from '../works.ts';
import type { Left, Member, Step } from './stack.ts';

const NOTHING_TO_JUDGE: Verdict = { findings: [], receipts: [], notes: [] };

async function judgeSteps({ gate, context }: Works, base: string, steps: Step[], check: Set<string>) {
  const commit = steps.at(-1)?.commit;
  if (!commit) return NOTHING_TO_JUDGE;
  const members = steps.map(({ unit, proof }) => candidateOf(unit, proof, context));
  const verdict = await gate.judgeMerged({
    base,
    commit,
    members,
    check: steps.map(({ unit }) => unit.id).filter((id) => check.has(id)),
  });
  const unusable = verdict.findings.find(({ step }) => step === 'baseline');
  if (unusable) throw new Refusal(unusable.code, `${unusable.message} ${unusable.advice}`, ['muster run']);
  return verdict;
}

/** The first step whose tree fails, by halving. The first look is where the tree last passed. */
async function culpritOf(works: Works, base: string, steps: Step[], check: Set<string>, failure: Verdict) {
  let [passes, fails, verdict] = [0, steps.length, failure];
  let probe = steps.findIndex(({ unit }) => !unit.provenOrder);
  while (fails - passes > 1) {
    if (probe <= passes || probe >= fails) probe = Math.floor((passes + fails) / 2);
    const judged = await judgeSteps(works, base, steps.slice(0, probe), check);
    if (judged.findings.length > 0) [fails, verdict] = [probe, judged];
    else passes = probe;
  }
  return { step: steps[fails - 1] as Step, verdict };
}

export async function recordLeft(works: Works, left: (Left & { receipts?: Receipt[] })[]) {
  const { context, progress } = works;
  for (const out of left) {
    if ('absent' in out) continue;
    const { id } = out.unit;
    const { events } = await context.record((state) => {
      const now = state.get<Unit>(id);
      if (!now || isClosed(now) || now.landing || now.proof?.commit !== out.proof.commit) return [];
      if ('because' in out) return [proofSuspended(id, { because: out.because })];
      const receipts = signReceipts(receiptsFor(id, out.receipts ?? []), context, state);
      return [mergeFailed(id, { commit: out.proof.commit, findings: masked(out.findings), receipts })];
    });
    const why =
      'because' in out
        ? `waits again for ${out.because}`
        : `sent back by the merge queue. ${oneLine(out.findings[0]?.message ?? '', 200)}`;
    if (events.length > 0) progress.tell(out.unit, why);
  }
}

/**
 * Lays members on `base` and judges the result once, for all of them. Whoever conflicts or breaks it is sent back, and
 * the rest are judged again, so the tip that comes back has passed. `check` names the members whose commands are run.
 */
export async function settle(works: Works, base: string, members: Member[], check: Member[]) {
  const checked = new Set(check.map(({ unit }) => unit.id));
  const broke: (Left & { receipts: Receipt[] })[] = [];
  for (let rest = members; ; ) {
    const stacked = await works.stack(base, rest);
    const verdict = await judgeSteps(works, base, stacked.steps, checked);
    if (verdict.findings.length === 0) {
      // Only now: a conflict with a unit that then left is no conflict.
      await recordLeft(works, [...broke, ...stacked.left]);
      return { ...stacked, left: [...broke, ...stacked.left], verdict };
    }
    const culprit = await culpritOf(works, base, stacked.steps, checked, verdict);
    broke.push({ ...culprit.step, ...culprit.verdict });
    rest = rest.filter(({ unit }) => unit.id !== culprit.step.unit.id);
  }
}

export type Settled = Awaited<ReturnType<typeof settle>>;

import { approvalNotes, planRefusal } from '../domain/briefs/views.ts';
import { describeWriter, find } from '../domain/kind.ts';
import { coverCommand, describeCriterion, describeProgress, hasCommands, uncovered } from '../domain/work/coverage.ts';
import { waitsFor } from '../domain/work/dependencies.ts';
import { type Ending, statusOf, UNIT, type Unit } from '../domain/work/model.ts';
import { addCheckCommand, nextStepFor } from '../domain/work/next-step.ts';
import { EXIT } from '../kernel/refusal.ts';
import { describeSpend } from '../kernel/spend.ts';
import { indent, oneLine } from '../kernel/text.ts';
import type { Reader } from '../ledger/reader.ts';
import { workRef } from '../site/saved-work.ts';
import { remarksForOwner, shownDigest } from './delivery/approval.ts';
import { deliverable } from './delivery/deliver.ts';
import { ending, INTERRUPTED, NO_CHECK } from './endings.ts';
import { nameOf } from './merging/lane.ts';
import type { Works } from './works.ts';

type Outcome = Ending & { next?: string | undefined };
const succeeded = (reason: string, message: string) => ending('Succeeded', reason, message);

function ofProven(unit: Unit): Outcome {
  const open = uncovered(unit);
  const [first] = open.toSorted((a, b) => Number(!!a.owner) - Number(!!b.owner));
  const listed = `Its checks pass, but not all is covered:\n${open.map((criterion) => describeCriterion(unit, criterion)).join('\n')}`;
  if (first?.owner) return { ...succeeded('awaiting-confirmation', listed), next: coverCommand(unit, first) };
  if (first) return { ...ending('FailedUnverifiable', 'criteria-uncovered', listed), next: coverCommand(unit, first) };
  if (unit.landing?.pullRequest)
    return { ...succeeded('pull-request-open', `It waits in ${unit.landing.pullRequest}.`), next: 'muster sync' };
  if (unit.landing?.branch)
    return {
      ...ending(
        'FailedBlocked',
        'pull-request-failed',
        `It is pushed to ${unit.landing.branch}, but gh has not yet put it in a pull request.`,
      ),
      next: `muster run ${unit.id}`,
    };
  return unit.held
    ? succeeded('delivery-held', `Proven, but not delivered. ${unit.held}`)
    : succeeded('awaiting-approval', `Proven: ${describeProgress(unit)}.`);
}

function outcomeOf(unit: Unit, state: Reader, stop: Ending | undefined, interrupted: boolean): Outcome {
  const { id, done, retired, block, claim } = unit;
  const blocked = (reason: string, message: string) => ending('FailedBlocked', reason, message);
  if (done)
    return succeeded(
      'delivered',
      done.commit
        ? `Delivered to ${done.base} as ${done.commit.slice(0, 7)}: ${describeProgress(unit)}.`
        : 'Done, unproven.',
    );
  if (retired) return ending('AbortedByHuman', 'retired', retired.why);
  if (unit.ending) return unit.ending;
  if (unit.proposal) return blocked('proposed', 'It is only proposed.');
  if (block) return blocked('blocked', `It is blocked on ${block.on}${block.why ? `: ${block.why}` : '.'}`);
  if (unit.provenOrder) return ofProven(unit);
  if (claim)
    return {
      ...blocked('claimed', `${claim.run ? 'Another run' : describeWriter(claim)} has it.`),
      next: `muster work show ${id}`,
    };
  const unplanned = planRefusal(state, unit);
  if (unplanned) return { ...blocked(unplanned.code, unplanned.message), next: unplanned.hints[0] };
  if (!hasCommands(unit)) return { ...NO_CHECK, next: addCheckCommand(unit) };
  if (stop || interrupted) return stop ?? INTERRUPTED;
  const waits = waitsFor(unit, state);
  if (waits.length === 0)
    return {
      ...ending(
        'FailedUnverifiable',
        'sent-back',
        unit.findings?.map(({ message }) => message).join(' ') || 'It must be judged again.',
      ),
      next: `muster run ${id}`,
    };
  const message = `It comes after ${waits.map((other) => `${other.id} (${statusOf(other)})`).join(', ')}.`;
  const unstarted = waits.filter((other) => statusOf(other) === 'next').map((other) => other.id);
  return {
    ...blocked(waits.every(({ provenOrder }) => provenOrder) ? 'awaiting-dependency' : 'dependency', message),
    next: unstarted.length > 0 ? `muster run ${[...unstarted, id].join(' ')}` : waits[0] && nextStepFor(waits[0]),
  };
}

/** One command for all that waits on a yes. */
function approvalCommand(units: Unit[], state: Reader) {
  const ids = new Set(units.map(({ id }) => id));
  const lanes = new Map(
    units.flatMap(({ brief, base }) => (base ? [[nameOf({ brief, base }), { brief, base }] as const] : [])),
  );
  const waiting = [...lanes.values()].flatMap((lane) =>
    deliverable(lane, state, ({ id, brief }) => !!brief || ids.has(id)),
  );
  const names = new Set(waiting.map(({ id, brief }) => brief ?? id));
  return names.size > 0 ? `muster approve ${[...names].join(' ')} --shown ${shownDigest(waiting)}` : undefined;
}

// Reasons for which the next move is the owner's, and nothing has gone wrong.
const FOR_OWNER = new Set([
  'awaiting-approval',
  'awaiting-confirmation',
  'awaiting-dependency',
  'delivery-held',
  'needs-exemption',
]);

export async function reportOn({ context, ids, signal, purse, workshop }: Works, stops = new Map<string, Ending>()) {
  const state = await context.read();
  const all = ids.map((id) => find(state, UNIT, id));
  const units = all.map((unit) => {
    const {
      terminal,
      reason,
      message,
      next = nextStepFor(unit),
    } = outcomeOf(unit, state, stops.get(unit.id), signal.aborted);
    const { id, outcome, attempts, work, done } = unit;
    const ref = work && !done ? workRef(id, work.commit) : undefined;
    return {
      id,
      terminal,
      reason,
      message,
      next,
      outcome,
      status: statusOf(unit),
      attempts,
      commit: done?.commit,
      ref,
      notes: remarksForOwner(unit),
    };
  });
  const briefs = new Set(all.flatMap(({ brief, provenOrder }) => (brief && provenOrder ? brief : [])));
  return {
    units,
    notes: [...briefs].flatMap((brief) => approvalNotes(state, brief)),
    spend: purse.spent(),
    protection: workshop.protection,
    /** The one command for the owner, when something waits on them. */
    next: approvalCommand(all, state) ?? units.find(({ reason }) => FOR_OWNER.has(reason))?.next,
  };
}

export type RunReport = Awaited<ReturnType<typeof reportOn>>;

const hasFailed = ({ terminal, reason }: RunReport['units'][number]) =>
  terminal !== 'Succeeded' && !FOR_OWNER.has(reason);

export const exitOfRun = ({ units, next }: RunReport) =>
  units.some(hasFailed) ? EXIT.refused : next ? EXIT.owner : EXIT.done;

export function showRun({ units, notes, spend, next }: RunReport) {
  if (units.length === 0) return 'Nothing to run. To add work: muster go "<what you want>", or muster work add --help';
  // A note that holds for every unit, such as a red base, is said once.
  const common = (units[0]?.notes ?? []).filter((note) => units.every((unit) => unit.notes.includes(note)));
  const blocks = units.map((unit) => {
    const failed = hasFailed(unit);
    const details = [
      unit.message,
      ...unit.notes.filter((note) => !common.includes(note)),
      failed && unit.ref && `Its work is kept on ${unit.ref}`,
      failed && unit.next && `Next: ${unit.next}`,
    ];
    return `${unit.id}  ${unit.terminal} (${unit.reason})  ${oneLine(unit.outcome)}\n${indent(details.filter(Boolean).join('\n'), '    ')}`;
  });
  return [
    '',
    ...blocks,
    ...common,
    ...notes,
    spend.calls > 0 && `Spent: ${describeSpend(spend)}`,
    next && `For the owner: ${next}`,
  ]
    .filter((line) => typeof line === 'string')
    .join('\n');
}

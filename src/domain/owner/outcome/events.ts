import * as v from 'valibot';
import { Refusal } from '../../../kernel/refusal.ts';
import { describeSpend, totalSpend } from '../../../kernel/spend.ts';
import { oneLine } from '../../../kernel/text.ts';
import { BRIEF } from '../../briefs/model.ts';
import { defineChange, type Topic } from '../../define.ts';
import { line, listOf, name, objectId, shellCommand, spend, whole } from '../../fields.ts';
import { find, stampOf } from '../../kind.ts';
import { isEnrolledMachine, projectOf } from '../../project/model.ts';
import { requireNextVersion } from '../stale.ts';
import { DIRECTIONS, FAULTS, MOST_PURSUITS, OUTCOME, type Outcome } from './model.ts';

const finite = v.pipe(v.number(), v.finite());

export const outcomeSet = defineChange({
  type: 'outcome.set',
  on: OUTCOME,
  data: v.object({
    version: whole,
    statement: line,
    measure: v.optional(v.object({ command: shellCommand, target: finite, direction: v.picklist(DIRECTIONS) })),
  }),
  authority: 'owner',
  check: (outcome, { version }) => requireNextVersion('the outcome', outcome, version, 'muster outcome'),
  evolve: (outcome, { version, statement, measure }, event) => ({
    ...{ ...outcome, version, statement, measure },
    written: stampOf(event),
    pursuits: undefined,
    // New words for the same measure do not move the starting line.
    start: measure?.command === outcome.measure?.command ? outcome.start : undefined,
  }),
  says: ({ statement }) => `set the outcome "${oneLine(statement)}"`,
});

export const notEnrolledToMeasure = () =>
  new Refusal('machine-not-enrolled', 'A measurement counts only from a machine that the owner has enrolled.', [
    'muster owner enrol',
  ]);

export const outcomeMeasured = defineChange({
  type: 'outcome.measured',
  on: OUTCOME,
  data: v.object({
    version: whole,
    command: shellCommand,
    commit: objectId,
    value: v.optional(finite),
    fault: v.optional(v.object({ reason: v.picklist(FAULTS), detail: line })),
  }),
  authority: 'machine',
  permanent: 'It tells what the measure printed; "muster outcome measure" takes it again.',
  check(_, { value, fault }, { view, event }) {
    if (!isEnrolledMachine(projectOf(view), event.sig?.key)) throw notEnrolledToMeasure();
    if ((value === undefined) === !fault) throw new Refusal('invalid', 'A measurement has a value or a fault.');
  },
  evolve(outcome, { version, command, commit, value, fault }, { at }) {
    const current = version === outcome.version && command === outcome.measure?.command;
    const last = { at, version, command, commit, value, fault };
    return { ...outcome, last, start: outcome.start ?? (current ? value : undefined) };
  },
  says: ({ value, fault, commit }) => `measured ${value ?? `nothing (${fault?.reason})`} on ${commit.slice(0, 7)}`,
});

export const option = v.object({ title: line, why: line });

/** `options` are what the supervisor weighed, best first. */
export const outcomePursued = defineChange({
  type: 'outcome.pursued',
  on: OUTCOME,
  data: v.object({ version: whole, brief: name, from: finite, options: listOf(option) }),
  authority: 'machine',
  permanent: 'To give the brief up, use "muster brief drop".',
  check: (_, { brief }, { view }) => void find(view, BRIEF, brief),
  evolve: (outcome, { version, brief, from }) =>
    version === outcome.version
      ? { ...outcome, pursuits: [...(outcome.pursuits ?? []), { brief, from }].slice(-MOST_PURSUITS) }
      : outcome,
  says: ({ brief, from }) => `proposed ${brief} to move the measure from ${from}`,
});

export const steeringSpent = defineChange({
  type: 'outcome.spent',
  on: OUTCOME,
  data: v.object({ role: name, agent: line, spend }),
  authority: 'machine',
  permanent: 'What was spent stays on the record.',
  evolve: (outcome, { spend }) => ({ ...outcome, spend: totalSpend([outcome.spend, spend]) }),
  says: ({ role, spend }) => `spent on the ${role}: ${describeSpend(spend)}`,
});

export const outcomeTopic: Topic<Outcome> = {
  kind: OUTCOME,
  events: [outcomeSet, outcomeMeasured, outcomePursued, steeringSpent],
  text: ({ statement = '', measure }) => ({ title: statement, body: measure?.command ?? '' }),
};

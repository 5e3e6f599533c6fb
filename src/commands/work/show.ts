import { resolve } from '../../domain/kind.ts';
import { describeFinding } from '../../domain/proof/finding.ts';
import { UNIT } from '../../domain/work/model.ts';
import { criterionLines, criterionView, remarksOn } from '../../domain/work/views.ts';
import { describeSpend } from '../../kernel/spend.ts';
import { count, indent } from '../../kernel/text.ts';
import { defineCommand } from '../command.ts';
import { unitId, unitResult } from './unit-result.ts';

export default defineCommand({
  input: { id: unitId },
  positionals: ['id'],
  async run({ id }, context) {
    const state = await context.read();
    const unit = resolve(state, UNIT, id);
    const {
      notes,
      after,
      touches,
      mayChange,
      milestone,
      brief,
      added,
      report,
      block,
      retired,
      attempts,
      spend,
      ending,
      findings,
      held,
      done,
    } = unit;
    return {
      ...unitResult(unit.id, state),
      criteria: unit.criteria.map((criterion) => criterionView(unit, criterion)),
      ...{
        notes,
        after,
        touches,
        mayChange,
        milestone,
        brief,
        added,
        report,
        block,
        retired,
        attempts,
        spend,
        ending,
        findings,
        held,
        done,
      },
    };
  },
  show(unit) {
    const facts = {
      Notes: unit.notes,
      After: unit.after.join(', '),
      Touches: unit.touches.join(', '),
      'May change': unit.mayChange.join(', '),
      Milestone: unit.milestone,
      Brief: unit.brief,
      Blocked: unit.block?.why,
      Retired: unit.retired?.why,
      Report: unit.report?.text,
      Spent: unit.spend.calls > 0 && `${count(unit.attempts, 'attempt')}, ${describeSpend(unit.spend)}`,
      'Last run': unit.ending && `${unit.ending.terminal} (${unit.ending.reason}). ${unit.ending.message}`,
      'Sent back': unit.findings?.length && `\n${indent(unit.findings.map(describeFinding).join('\n'))}`,
      Held: !unit.done && unit.held,
      Delivered: unit.done?.commit && `${unit.done.commit.slice(0, 7)} on ${unit.done.base}`,
      Next: unit.next,
    };
    return [
      `${unit.id}  ${unit.outcome}`,
      `${unit.status}; ${remarksOn(unit)}`,
      ...unit.criteria.flatMap(criterionLines).map((line) => indent(line)),
      ...Object.entries(facts).flatMap(([name, fact]) => (fact ? `${name}: ${fact}` : [])),
    ].join('\n');
  },
});

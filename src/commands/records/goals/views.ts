import { find } from '../../../domain/kind.ts';
import {
  MILESTONE,
  MILESTONES,
  type Milestone,
  milestoneStatus,
  type Objective,
  type UnitCounts,
} from '../../../domain/records/goals/model.ts';
import { UNITS } from '../../../domain/work/model.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Reader } from '../../../ledger/reader.ts';

/** Counted inside the index, since a milestone can hold more units than are worth loading. */
function unitsUnder(milestone: string, { db }: Reader): UnitCounts {
  const sql = `SELECT total(instr(records.tags, ?) > 0) AS open, total(instr(records.tags, ?) > 0) AS done
               FROM tags JOIN records USING (id) WHERE tag = ?`;
  const lists = [UNITS.open, UNITS.withStatus('done')].map((tag) => `["${tag}",`);
  const { open = 0, done = 0 } = db.get<UnitCounts>(sql, ...lists, UNITS.under(milestone)) ?? {};
  return { open, done };
}

export function milestoneSummary(milestone: Milestone, state: Reader) {
  const { id, outcome, objective, criteria } = milestone;
  const units = unitsUnder(id, state);
  const covered = criteria.filter(({ cover }) => cover).length;
  const progress = [
    units.open + units.done > 0 ? `${units.done} of ${units.open + units.done} units done` : 'no units',
    criteria.length > 0 ? `${covered} of ${criteria.length} exit criteria covered` : 'no exit criteria',
  ].join('; ');
  return { id, status: milestoneStatus(milestone, units), outcome, objective, progress };
}

export const milestoneResult = (id: string, state: Reader) => milestoneSummary(find(state, MILESTONE, id), state);

export function objectiveSummary({ id, outcome, retired }: Objective, state: Reader) {
  const milestones = state.list<Milestone>(MILESTONES.of(id));
  const reached = milestones.filter((one) => milestoneSummary(one, state).status === 'reached').length;
  const total = milestones.length;
  return {
    id,
    status: retired ? 'retired' : total > 0 && reached === total ? 'reached' : 'open',
    outcome,
    progress: total > 0 ? `${reached} of ${total} milestones reached` : 'no milestones',
  };
}

export const goalLine = ({ id, status, outcome, progress }: ReturnType<typeof objectiveSummary>) =>
  `${id}  ${status.padEnd(8)}  ${oneLine(outcome)} (${progress})`;

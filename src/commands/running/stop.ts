import { unitStopped } from '../../domain/running/events.ts';
import { isClosed, UNITS, type Unit } from '../../domain/work/model.ts';
import { count } from '../../kernel/text.ts';
import { askRunsToStop } from '../../site/presence.ts';
import { defineCommand } from '../command.ts';
import { optionalText, texts } from '../inputs.ts';
import { unitsNamed } from './units-named.ts';

export default defineCommand({
  input: { ids: texts('Units or briefs. With none, every run in this clone.'), why: optionalText('For the record.') },
  positionals: ['ids'],
  help: 'Agents are ended and their work is saved. It costs no attempt, and anyone may do it.',
  async run({ ids, why }, context) {
    const runs = ids.length === 0 ? askRunsToStop(context.ledger.dir) : [];
    const { events } = await context.write((state) => {
      const units = ids.length > 0 ? unitsNamed(ids, state) : runs.flatMap((run) => state.list<Unit>(UNITS.ofRun(run)));
      const stoppable = units.filter((unit) => !isClosed(unit) && !unit.provenOrder && !unit.proposal && !unit.ending);
      // A single unit that cannot be stopped is told why by its rule.
      return (ids.length === 1 && units.length === 1 ? units : stoppable).map(({ id }) => unitStopped(id, { why }));
    });
    return { units: events.map(({ subject }) => subject), runs };
  },
  show: ({ units, runs }) =>
    units.length + runs.length === 0
      ? 'Nothing is running.'
      : `Stopped ${[runs.length > 0 && count(runs.length, 'run'), units.length > 0 && units.join(', ')].filter(Boolean).join(' and ')}. To go on: muster resume`,
});

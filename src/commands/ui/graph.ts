import { UNITS, type Unit } from '../../domain/work/model.ts';
import { count } from '../../kernel/text.ts';
import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { unitsNamed } from '../running/units-named.ts';
import { cardOf } from './card.ts';

const MOST_OPEN = 80;
const MOST_NODES = 160;
const RECENTLY_DONE = 8;

export default defineCommand({
  input: { id: optionalText(`A brief or a unit. By default up to ${MOST_OPEN} open units, and the latest done.`) },
  positionals: ['id'],
  async run({ id }, context) {
    const state = await context.read();
    const open = (['active', 'proven', 'blocked', 'stopped', 'next', 'proposed'] as const).flatMap((status) =>
      state.list<Unit>(UNITS.withStatus(status), { limit: MOST_OPEN }),
    );
    const done = state.list<Unit>(UNITS.withStatus('done'), { limit: RECENTLY_DONE, reverse: true });
    const wanted = id ? unitsNamed([id], state) : [...open.slice(0, MOST_OPEN), ...done];
    const neighbours = wanted.flatMap((unit) => [
      ...unit.after.flatMap((earlier) => state.get<Unit>(earlier) ?? []),
      ...(id ? state.list<Unit>(UNITS.after(unit.id), { limit: MOST_NODES }) : []),
    ]);
    const found = [...new Map([...wanted, ...neighbours].map((unit) => [unit.id, unit])).values()];
    const shown = found.slice(0, MOST_NODES).sort((a, b) => (a.order < b.order ? -1 : 1));
    const openShown = shown.filter((unit) => !unit.done && !unit.retired).length;
    return {
      items: shown.map((unit) => cardOf(unit, state)),
      total: id ? found.length : shown.length - openShown + state.count(UNITS.open),
    };
  },
  show: ({ items, total }) =>
    [
      ...items.map(
        ({ id, status, outcome, after }) =>
          `${id}  ${status.padEnd(8)}  ${outcome}${after.length > 0 ? `  <- ${after.join(', ')}` : ''}`,
      ),
      `${items.length} of ${count(total, 'unit')}.${total > items.length ? ' For others: muster watch graph <id>' : ''}`,
    ].join('\n'),
});

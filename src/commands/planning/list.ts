import { BRIEFS, type Brief, plannedUnits, stageOf } from '../../domain/briefs/model.ts';
import { count } from '../../kernel/text.ts';
import { defineCommand } from '../command.ts';
import { pageOf, paging, showPage } from '../paging.ts';

export default defineCommand({
  input: paging(),
  async run(input, context) {
    const state = await context.read();
    const items = state.list<Brief>(BRIEFS.all, { ...input, reverse: true }).map((brief) => {
      const { id, title, version, added, score } = brief;
      const units = plannedUnits(brief, state);
      const done = units.filter((unit) => unit.done).length;
      return {
        id,
        status: stageOf(brief, state),
        title,
        version,
        added,
        score: score?.value,
        units: units.length,
        done,
      };
    });
    return pageOf(items, state.count(BRIEFS.all), input, context);
  },
  show: (page) =>
    showPage(
      page,
      ({ id, status, title, units, done }) =>
        `${id}  ${status.padEnd(9)}  ${title}${units > 0 ? ` (${done} of ${count(units, 'unit')} done)` : ''}`,
      'There are no briefs. To begin: muster go "<what you want>"',
    ),
});

import { ownerNotices } from '../../domain/project/model.ts';
import { WAITING } from '../../domain/work/model.ts';
import { count, indent, oneLine } from '../../kernel/text.ts';
import { itemOf } from '../../steering/inbox/items.ts';
import { rankedRows } from '../../steering/inbox/ranking.ts';
import { defineCommand } from '../command.ts';
import { pageOf, paging, showPage } from '../paging.ts';

const MOST_NAMED = 10;

export default defineCommand({
  impliedVerb: 'list',
  input: paging(20),
  help: 'Settle an item with muster approve, reject or answer. What holds up most work comes first.',
  async run(input, context) {
    const state = await context.read();
    const items = rankedRows(state, input).map(({ row, held }) => ({
      ...itemOf(row, state),
      holdsUp: held.length,
      held: held.slice(0, MOST_NAMED),
    }));
    return { ...pageOf(items, state.count(WAITING), input, context), notices: ownerNotices(state) };
  },
  show(page) {
    const list = showPage(
      page,
      ({ id, kind, asks, about, why, holdsUp, recommended, detail, command, reject, read }) => {
        const lines = [
          `Why: ${oneLine(why, 600)}`,
          ...(detail.lesson ? [`Agents would be told: ${oneLine(detail.lesson.summary, 4000)}`] : []),
          ...(detail.replaces ? [`Yours says: ${oneLine(detail.replaces, 600)}`] : []),
          ...(detail.widening?.wins ?? []).map(({ outcome = '' }) => `Delivered: ${oneLine(outcome)}`),
          ...(detail.options ?? []).map((option) => `Option: ${oneLine(option, 600)}`),
          ...(kind === 'delivery' ? new Set([...detail.units.flatMap(({ notes }) => notes), ...detail.notes]) : []),
          `Holds up: ${holdsUp > 0 ? count(holdsUp, 'unit') : 'no unit'}`,
          `Recommended: ${oneLine(recommended, 600)}`,
          `Read: ${read}`,
          ...(kind === 'question' ? [`Answer: ${command}`] : [`Yes: ${command}`, `No: ${reject}`]),
        ];
        return `${id}  ${asks}: ${oneLine(about, 600)}\n${indent(lines.join('\n'), '    ')}`;
      },
      'Nothing waits on you.',
    );
    return [...page.notices, list].join('\n');
  },
});

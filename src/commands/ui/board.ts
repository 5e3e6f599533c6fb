import { STATUSES, UNITS, type Unit } from '../../domain/work/model.ts';
import { summaryLine } from '../../domain/work/views.ts';
import { defineCommand } from '../command.ts';
import { choice } from '../inputs.ts';
import { pageOf, paging, showPage } from '../paging.ts';
import { cardOf } from './card.ts';

export default defineCommand({
  input: { status: choice('The column.', STATUSES), ...paging() },
  positionals: ['status'],
  async run(input, context) {
    const state = await context.read();
    const tag = UNITS.withStatus(input.status);
    const units = state.list<Unit>(tag, { ...input, reverse: ['done', 'retired'].includes(input.status) });
    const cards = units.map((unit) => cardOf(unit, state));
    return { ...pageOf(cards, state.count(tag), input, context), offset: input.offset };
  },
  show: (page) => showPage(page, summaryLine, 'No such units.'),
});

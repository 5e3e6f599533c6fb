import * as v from 'valibot';
import { STATUSES, UNITS, type Unit } from '../../domain/work/model.ts';
import { summaryLine, summaryOf } from '../../domain/work/views.ts';
import { usageError } from '../../kernel/refusal.ts';
import { defineCommand } from '../command.ts';
import { choice, flag } from '../inputs.ts';
import { pageOf, paging, showPage } from '../paging.ts';

export default defineCommand({
  input: {
    ready: flag('Only units that can be started now.'),
    status: v.optional(choice('Only units with this status.', STATUSES)),
    all: flag('Done and retired units too, oldest first.'),
    ...paging(),
  },
  async run(input, context) {
    const { ready, status, all } = input;
    if ([ready, status, all].filter(Boolean).length > 1)
      throw usageError('Give one of --ready, --status and --all.', ['muster work list --help']);
    const state = await context.read();
    const tag = ready ? UNITS.ready : status ? UNITS.withStatus(status) : all ? UNITS.all : UNITS.open;
    const units = state.list<Unit>(tag, { ...input, reverse: status === 'done' || status === 'retired' });
    const closed = tag === UNITS.open ? state.count(UNITS.all) - state.count(UNITS.open) : undefined;
    return {
      ...pageOf(
        units.map((unit) => summaryOf(unit, state)),
        state.count(tag),
        input,
        context,
      ),
      closed,
    };
  },
  show: (page) =>
    showPage(page, summaryLine, 'No such units. To add one: muster work add --help') +
    (page.closed ? `\n${page.closed} more done or retired: muster work list --all` : ''),
});

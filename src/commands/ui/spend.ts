import { describeSpend, totalSpend } from '../../kernel/spend.ts';
import { indent } from '../../kernel/text.ts';
import { defineCommand } from '../command.ts';
import { flag } from '../inputs.ts';
import { recentEvents } from '../owner/versions.ts';
import { callsOf, latestFlag, spendersIn, titleOf } from './spenders.ts';

export default defineCommand({
  input: { limit: latestFlag, calls: flag('List each agent call too.') },
  async run({ limit, calls }, context) {
    const state = await context.read();
    const { items, total } = spendersIn(state, limit);
    return {
      /** Of the items alone. */
      spend: totalSpend(items.map(({ spend }) => spend)),
      items: items.map(({ id, spend }) => ({
        ...{ id, spend, title: titleOf(id, state) },
        calls: calls ? callsOf(recentEvents(id, state)) : [],
      })),
      total,
    };
  },
  show: ({ spend, items, total }) =>
    [
      `${total > items.length ? `The latest ${items.length} of ${total} (for more: --limit)` : 'In all'}: ${describeSpend(spend)}`,
      ...items.flatMap(({ id, title, spend, calls }) => [
        indent(`${id}  ${title} (${describeSpend(spend)})`),
        ...calls.map(({ role, spend }) => `    ${role}: ${describeSpend(spend)}`),
      ]),
    ].join('\n'),
});

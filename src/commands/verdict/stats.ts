import { type Figures, statsOf } from '../../domain/verdict/stats.ts';
import { count, oneLine } from '../../kernel/text.ts';
import { defineCommand } from '../command.ts';
import { pageOf, paging, showPage } from '../paging.ts';

const percent = ({ value, count: part, of }: Figures['falseClaims'], noun: string) =>
  value === null ? `no ${noun} yet` : `${Math.round(100 * value)}% (${part} of ${count(of, noun)})`;

function cost({ value, of, reportedUsd, calls, unpriced }: Figures['usdPerDelivered']) {
  const why = calls === 0 ? 'no call was metered' : `${unpriced} of ${count(calls, 'call')} gave no price`;
  const sum = calls > unpriced ? `$${reportedUsd.toFixed(2)} ${unpriced > 0 ? 'reported' : 'in all'}; ` : '';
  const figure = value === null ? 'unknown' : `$${value.toFixed(2)}`;
  return `${figure} (${sum}${calls === 0 || unpriced > 0 ? `${why}; ` : ''}${of} delivered)`;
}

const showFigures = ({
  agent,
  byHand,
  falseClaims,
  firstAttempt,
  usdPerDelivered,
  questionsPerDelivered: asked,
}: Figures) =>
  `${oneLine(agent)}${byHand ? ', by hand' : ''}
  False "done" claims caught    ${percent(falseClaims, 'claim')}
  Passed on the first attempt   ${percent(firstAttempt, 'unit')}
  Cost per delivered unit       ${cost(usdPerDelivered)}
  Questions per delivered unit  ${asked.value?.toFixed(2) ?? 'unknown'} (${asked.count} asked; ${asked.of} delivered)`;

export default defineCommand({
  input: paging(),
  help: 'From the ledger alone. Cost includes reviews and units that were never delivered, but not planning.',
  async run({ limit, offset }, context) {
    const all = statsOf(await context.read(), context.session.say);
    return pageOf(all.slice(offset, offset + limit), all.length, { offset }, context);
  },
  show: (page) =>
    showPage(page, showFigures, 'No agent has worked on a unit yet. To begin: muster go "<what you want>"'),
});

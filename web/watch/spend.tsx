import { useQuery } from '../link/query.ts';
import { linkTo } from '../link/route.ts';
import { Empty, Figures, Refusal, Section } from '../parts/basics.tsx';
import { capital, compact, cost, dollars, duration, number, plural } from '../parts/format.ts';
import { LineChart } from '../parts/line-chart.tsx';
import { Legend, paintOf } from './legend.tsx';

export const SPENDERS_SHOWN = 100;

const MEASURES = {
  usd: { noun: 'cost', format: dollars },
  tokens: { noun: 'tokens', format: compact },
  ms: { noun: 'agent time', format: duration },
};

/** Each value with the sum of those before it. */
function stacked<Item>(items: Item[], sizeOf: (item: Item) => number, start = 0) {
  let sum = start;
  return items.map((item) => {
    sum += sizeOf(item);
    return { item, size: sizeOf(item), end: sum };
  });
}

export function Spend() {
  const { data, error } = useQuery('watch spend', { limit: SPENDERS_SHOWN, calls: true }, { restMs: 300 });
  if (!data) return <Refusal error={error} />;
  const { spend, items, total } = data;
  if (total === 0)
    return (
      <Empty icon="watch" title="Nothing spent yet" command="muster run">
        Each agent call is recorded with its cost, tokens and time.
      </Empty>
    );
  // Where agents report no price, the charts show what they do report.
  const by = spend.usd > 0 ? 'usd' : spend.tokens > 0 ? 'tokens' : 'ms';
  const { noun, format } = MEASURES[by];
  const calls = items.flatMap((item) => item.calls).sort((a, b) => a.from + a.spend.ms - b.from - b.spend.ms);
  const earlier = Math.max(0, spend[by] - calls.reduce((sum, call) => sum + call.spend[by], 0));
  const points = [
    ...calls.slice(0, 1).map(({ from }) => ({ at: from, value: earlier })),
    ...stacked(calls, (call) => call.spend[by], earlier).map(({ item, end }) => ({
      at: item.from + item.spend.ms,
      value: end,
    })),
  ];
  const ranked = items.toSorted((a, b) => b.spend[by] - a.spend[by]);
  const percent = (value: number) => `${(100 * value) / (ranked[0]?.spend[by] || 1)}%`;
  const figures = {
    Cost: spend.usd === 0 && spend.unpriced > 0 ? 'Unknown' : cost(spend),
    Tokens: spend.tokens > 0 ? compact(spend.tokens) : 'Unknown',
    'Agent time': duration(spend.ms),
    Calls: number(spend.calls),
  };
  return (
    <div class="page wide">
      {total > items.length && (
        <p class="muted">
          This covers the latest {items.length} of {number(total)} units and briefs.
        </p>
      )}
      <Figures of={figures} />
      {spend.unpriced > 0 && <p class="muted">{plural(spend.unpriced, 'call')} reported no price.</p>}
      <Section title={`${capital(noun)} over time`}>
        <LineChart label={`Total ${noun} over time`} points={points} format={format} height={190} />
      </Section>
      <Section title="By unit and brief">
        <div class="bars panel">
          {ranked.map(({ id, title, spend, calls }) => (
            <div key={id} class="bar-row valued">
              <a href={linkTo(id)}>{title}</a>
              <svg
                height="28"
                role="img"
                aria-label={calls.map((call) => `${call.role} ${format(call.spend[by])}`).join(', ')}
              >
                {stacked(calls, (call) => call.spend[by]).map(({ item, size, end }) => (
                  <rect
                    key={end}
                    class={paintOf(item.role)}
                    x={percent(end - size)}
                    width={percent(size)}
                    y="7"
                    height="14"
                    rx="3"
                  >
                    <title>{`${item.role}, ${format(size)}`}</title>
                  </rect>
                ))}
              </svg>
              <span>{by === 'usd' ? cost(spend) : format(spend[by])}</span>
            </div>
          ))}
        </div>
        <Legend kinds={calls.map(({ role }) => role)} />
      </Section>
    </div>
  );
}

import { useQuery } from '../link/query.ts';
import { go, linkTo, linkWith, route } from '../link/route.ts';
import { Empty, Refusal, Section } from '../parts/basics.tsx';
import { duration, moment } from '../parts/format.ts';
import { Legend, paintOf } from './legend.tsx';

const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

export function Timeline() {
  const { data, error } = useQuery('watch timeline', { limit: 60 }, { everyMs: 1000, restMs: 200 });
  const wanted = Number(route.use().query.run);
  if (!data) return <Refusal error={error} />;
  const run = data.runs.find(({ from }) => from === wanted) ?? data.runs[0];
  if (!run)
    return (
      <Empty icon="watch" title="No agent has run yet" command="muster run">
        A run appears here as it happens: who worked on what, and how long the gate took.
      </Empty>
    );
  const length = Math.max(1, run.to - run.from);
  const percent = (ms: number) => `${(100 * ms) / length}%`;
  const picker = (
    <select aria-label="Run" value={run.from} onChange={(event) => go(linkWith({ run: event.currentTarget.value }))}>
      {data.runs.map(({ from }) => (
        <option key={from} value={from}>
          {moment(from)}
        </option>
      ))}
    </select>
  );
  return (
    <div class="page wide">
      <Section title={`A run of ${duration(length)}`} aside={picker}>
        <div class="bars panel">
          <div class="bar-row axis">
            <span />
            <span>
              {QUARTERS.map((part) => (
                <span key={part}>{part ? duration(part * length) : '0'}</span>
              ))}
            </span>
          </div>
          {run.rows.map(({ id, title, spans }) => (
            <div key={id} class="bar-row">
              <a href={linkTo(id)}>{title}</a>
              <svg
                height="28"
                role="img"
                aria-label={spans.map(({ kind, from, to }) => `${kind} ${duration(to - from)}`).join(', ')}
              >
                {QUARTERS.map((part) => (
                  <line key={part} class="grid" x1={`${100 * part}%`} x2={`${100 * part}%`} y2="28" />
                ))}
                {spans.map(({ kind, from, to }) => (
                  <rect
                    key={kind + from}
                    class={paintOf(kind)}
                    x={percent(from - run.from)}
                    width={percent(Math.max(to - from, length / 250))}
                    y="7"
                    height="14"
                    rx="3"
                  >
                    <title>{`${kind}, ${duration(to - from)}`}</title>
                  </rect>
                ))}
              </svg>
            </div>
          ))}
        </div>
        <Legend kinds={run.rows.flatMap(({ spans }) => spans.map(({ kind }) => kind))} />
      </Section>
    </div>
  );
}

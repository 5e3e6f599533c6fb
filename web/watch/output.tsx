import { STOPPED } from '../link/notice.ts';
import { useQuery } from '../link/query.ts';
import { linkTo } from '../link/route.ts';
import { Empty, Refusal, Scroller } from '../parts/basics.tsx';
import { Choices } from '../parts/choices.tsx';
import { clock, duration } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';

/** What agents are doing: all of them, or that of one unit. */
export function Output({ id }: { id?: string }) {
  const { data, error } = useQuery('watch output', { id, lines: id ? 300 : 40 }, { everyMs: 300 });
  if (!data) return <Refusal error={error} />;
  if (data.items.length === 0)
    return (
      <Empty icon="active" title="No agent is at work" command="muster run">
        While a run lasts, each agent’s steps appear here as it takes them.
      </Empty>
    );
  return (
    <div class={id ? undefined : 'page wide outputs'}>
      {data.items.map((unit) => (
        <article key={unit.id} class="output">
          <header>
            <Icon name="active" />
            <a href={linkTo(unit.id)}>{unit.outcome}</a>
            <span class="muted">{unit.since && duration(Math.max(1000, Date.now() - Date.parse(unit.since)))}</span>
            <Choices of={[{ label: 'Stop', act: (run) => run('stop', { ids: [unit.id] }, STOPPED) }]} />
          </header>
          <Scroller class="terminal" label={`Output of ${unit.id}`}>
            <div>
              {unit.lines.map(({ at, kind, text }) => (
                <p key={`${at}${text}`} class={`said-${kind}`}>
                  <time>{clock(at)}</time>
                  <span>{text}</span>
                </p>
              ))}
              {unit.abandoned && <p>Its run has ended. To go on: muster resume</p>}
              {unit.lines.length === 0 && <p>No output here: it is worked on by hand, or in another clone.</p>}
            </div>
          </Scroller>
        </article>
      ))}
    </div>
  );
}

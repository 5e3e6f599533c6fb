import { useQuery } from '../link/query.ts';
import { linkTo } from '../link/route.ts';
import { Badge, Callouts, Facts, Refusal, Section } from '../parts/basics.tsx';
import { building } from '../parts/building.ts';
import { type Choice, Choices } from '../parts/choices.tsx';
import { cost } from '../parts/format.ts';
import { Headline } from '../parts/headline.tsx';
import { Icon } from '../parts/icon.tsx';
import { Markdown } from '../parts/markdown.tsx';
import { Asks } from './asks.tsx';

const choicesFor = (id: string, planned: boolean): Choice[] => [
  building(id, planned ? 'Build' : 'Plan and build'),
  {
    label: 'Drop',
    fields: [{ name: 'why', label: 'Why it is no longer wanted' }],
    act: (run, { why = '' }) => run('brief drop', { id, why }, 'Dropped'),
  },
];

export function BriefPage({ id }: { id: string }) {
  const { data: brief, error } = useQuery('brief show', { id });
  if (!brief || !('status' in brief) || !brief.status) return <Refusal error={error} />;
  const unfinished =
    !['dropped', 'halted'].includes(brief.status) &&
    (brief.units.length === 0 || brief.units.some(({ status }) => status === 'next'));
  return (
    <>
      <Headline as="h1" text={brief.title} />
      <p class="byline">
        <Badge tone={brief.status}>{brief.status}</Badge>
        {brief.score !== undefined && <span>{`Plan scored ${brief.score}; it needs ${brief.threshold}`}</span>}
        {brief.spend.calls > 0 && <span>{cost(brief.spend)} on planning</span>}
      </p>
      {unfinished && <Choices of={choicesFor(brief.id, brief.units.length > 0)} />}
      <Asks id={brief.id} title={brief.title} />
      <Section title={`The brief, version ${brief.version}`}>
        <div class="panel padded">
          <Markdown text={brief.text} />
        </div>
      </Section>
      {brief.units.length > 0 && (
        <Section title="Units" aside={<a href={`#/watch/graph?of=${brief.id}`}>Show in the graph</a>}>
          <ul class="rows panel">
            {brief.units.map((unit) => (
              <li key={unit.id}>
                <Icon name={unit.status} />
                <a class="grow" href={linkTo(unit.id)}>
                  {unit.outcome}
                </a>
                <span class="muted">{`${unit.status}, ${unit.progress}`}</span>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Callouts of={brief.assumptions.map(({ text }) => `Assumed: ${text}`)} />
      <Facts
        of={{
          'At a terminal': brief.next.length > 0 && (
            <div class="actions">
              {brief.next.map((command) => (
                <code key={command} class="command">
                  {command}
                </code>
              ))}
            </div>
          ),
        }}
      />
    </>
  );
}

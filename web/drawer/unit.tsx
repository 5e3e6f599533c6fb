import { describePlace } from '../../src/domain/work/place.ts';
import { isForOwner } from '../../src/domain/work/stops.ts';
import { useQuery } from '../link/query.ts';
import { linkWith, route } from '../link/route.ts';
import { Badge, Callouts, Facts, IdLink, IdLinks, Refusal, Section, Tabs, When } from '../parts/basics.tsx';
import { building, RUN_ENDED } from '../parts/building.ts';
import { type Choice, Choices } from '../parts/choices.tsx';
import { cost, plural, usage } from '../parts/format.ts';
import { Headline } from '../parts/headline.tsx';
import { Icon } from '../parts/icon.tsx';
import { Events } from '../watch/log.tsx';
import { Output } from '../watch/output.tsx';
import { STATUS_TITLES } from '../watch/status.tsx';
import { Asks } from './asks.tsx';
import { Diff } from './diff.tsx';
import { Criteria, Receipts } from './proof.tsx';

const TABS = { proof: 'Proof', diff: 'Diff', history: 'History' };

const resuming = (id: string): Choice => ({
  label: 'Resume',
  primary: true,
  act: (run) => run('resume', { ids: [id] }, RUN_ENDED),
});

export function UnitPage({ id }: { id: string }) {
  const { tab = 'proof' } = route.use().query;
  const { data: unit, error } = useQuery('work show', { id, history: tab === 'history' });
  const { data: proof } = useQuery('proof', { id, diff: tab === 'diff' });
  if (!unit || !proof || !('criteria' in proof)) return <Refusal error={error} />;
  const { status, spend, done, ending, block } = unit;
  const resumable = status === 'stopped' && unit.next === `muster resume ${unit.id}` && !isForOwner(ending);
  return (
    <>
      <Headline as="h1" text={unit.outcome} />
      <p class="byline">
        <Badge tone={status}>
          <Icon name={status} />
          {STATUS_TITLES[status]}
        </Badge>
        <span>{unit.progress}</span>
        {spend.calls > 0 && <span>{`${plural(unit.attempts, 'attempt')} · ${cost(spend)} · ${usage(spend)}`}</span>}
      </p>
      <Choices key={status} of={[status === 'next' && building(unit.id, 'Run'), resumable && resuming(unit.id)]} />
      <Asks id={unit.id} title={unit.outcome} />
      <Tabs
        label="Parts of the unit"
        current={tab}
        tabs={Object.entries(TABS).map(([key, title]) => [key, title, linkWith({ tab: key })])}
      />
      {tab === 'diff' && <Diff id={id} patch={proof.diff} />}
      {tab === 'history' && unit.history && <Events events={unit.history.items} />}
      {tab === 'proof' && (
        <>
          {status === 'active' && <Output id={unit.id} />}
          <Callouts
            of={[
              status === 'stopped' && !isForOwner(ending) && ending?.message,
              block && `Blocked on ${block.on}. ${block.why ?? ''}`,
              !done && unit.held,
            ]}
          />
          <Section title="Criteria">
            <Criteria proof={proof} />
          </Section>
          <Section title="Receipts">
            <Receipts proof={proof} />
          </Section>
          <Section title="Details" aside={<a href={`#/watch/graph?of=${unit.id}`}>Show in the graph</a>}>
            <Facts
              of={{
                Delivered:
                  done?.commit &&
                  `${done.commit.slice(0, 7)} on ${done.base}. These checks passed on tree ${done.tree?.slice(0, 7)}.`,
                Added: (
                  <>
                    by {unit.added.actor}, <When at={unit.added.at} />
                  </>
                ),
                With: unit.place ? describePlace(unit.place) : unit.holder,
                Why: unit.proposal?.why ?? unit.retired?.why,
                Notes: unit.notes,
                Report: unit.report?.text,
                'Sent back': unit.findings?.map(({ message }) => message).join('\n'),
                Brief: unit.brief && <IdLink id={unit.brief} />,
                Milestone: unit.milestone && <IdLink id={unit.milestone} />,
                After: unit.after.length > 0 && <IdLinks ids={unit.after} />,
                Touches: unit.touches.join(', '),
                'May change': unit.mayChange.join(', '),
                Next: unit.next && <code class="command">{unit.next}</code>,
              }}
            />
          </Section>
        </>
      )}
    </>
  );
}

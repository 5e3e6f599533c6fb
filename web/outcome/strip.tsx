import { pulse } from '../link/pulse.ts';
import { useQuery } from '../link/query.ts';
import type { Parent } from '../parts/basics.tsx';
import { capital, cost, number, usage } from '../parts/format.ts';
import { SPENDERS_SHOWN } from '../watch/spend.tsx';
import { OutcomeChart } from './chart.tsx';
import { LEVEL_TITLES, useTrust } from './trust.tsx';

const MOST_MARKS = 8;

const Tile = (props: Parent & { name: string; title: string; href: string }) => (
  <a class={`tile tile-${props.name}`} href={props.href}>
    <small>{props.title}</small>
    {props.children}
  </a>
);

const UNMEASURED = { unmeasured: 'Not measured', unavailable: <span class="warning">The measure is unavailable</span> };

function OutcomeTile() {
  const { data } = useQuery('outcome', {});
  const progress = data?.progress;
  return (
    <Tile name="outcome" title="Outcome" href="#/outcome">
      <b>{data && (data.statement ?? 'Not set')}</b>
      {progress?.state === 'measured' ? (
        <span>
          <progress aria-label="Progress" max="100" value={progress.percent} />
          {number(progress.value)}, target {number(data?.measure?.target ?? 0)}
        </span>
      ) : (
        <span>
          {data &&
            (data.statement
              ? UNMEASURED[progress?.state === 'unavailable' ? 'unavailable' : 'unmeasured']
              : 'Say what should be true of this project')}
        </span>
      )}
      {data && progress?.state === 'measured' && <OutcomeChart outcome={data} height={48} bare />}
    </Tile>
  );
}

function TrustTile() {
  const { data, error } = useTrust();
  return (
    <Tile name="trust" title="Trust" href="#/outcome">
      <b>{data ? LEVEL_TITLES[data.level] : error && 'Unavailable'}</b>
      {data && (
        <span>
          <span class="marks">
            {Array.from({ length: Math.min(data.winsNeeded, MOST_MARKS) }, (_, win) => (
              <i key={win} class={win < data.wins.length ? 'tone-done' : 'tone-open'} />
            ))}
          </span>
          {data.earned ? 'Step earned' : `${data.wins.length}${data.next ? ` of ${data.winsNeeded}` : ''} wins`}
        </span>
      )}
    </Tile>
  );
}

function NowTile() {
  const active = useQuery('watch board', { status: 'active', limit: 1 }).data?.total;
  const proven = useQuery('watch board', { status: 'proven', limit: 1 }).data?.total;
  const waiting = pulse.use()?.project.waiting;
  return (
    <Tile name="now" title="Now" href={active ? '#/watch/live' : '#/inbox'}>
      <b>
        {!!active && <i class="alive" />}
        {active !== undefined && (active ? `${number(active)} running` : 'Idle')}
      </b>
      <span>{proven !== undefined && `${number(proven)} proven · ${waiting ? number(waiting) : 'none'} for you`}</span>
    </Tile>
  );
}

function SpendTile() {
  const { data } = useQuery('watch spend', { limit: SPENDERS_SHOWN }, { restMs: 300 });
  return (
    <Tile name="spend" title={data && data.total > data.items.length ? 'Spent lately' : 'Spent'} href="#/watch/spend">
      <b>{data && capital(cost(data.spend))}</b>
      <span>{data && usage(data.spend)}</span>
    </Tile>
  );
}

/** Where the project stands, above every view. */
export const Strip = () => (
  <nav class="strip" aria-label="At a glance">
    <OutcomeTile />
    <TrustTile />
    <NowTile />
    <SpendTile />
  </nav>
);

import { pulse } from '../link/pulse.ts';
import { useQuery } from '../link/query.ts';
import type { Parent } from '../parts/basics.tsx';
import { compact, cost, number } from '../parts/format.ts';
import { SPENDERS_SHOWN } from '../watch/spend.tsx';
import { OutcomeChart } from './chart.tsx';
import { LEVEL_TITLES, useTrust } from './trust.tsx';

const Tile = (props: Parent & { name: string; title: string; href: string }) => (
  <a class={`tile tile-${props.name}`} href={props.href}>
    <small>{props.title}</small>
    {props.children}
  </a>
);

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
        <span>{data && (data.statement ? progress?.state : 'Say what should be true of this project')}</span>
      )}
      {data && progress?.state === 'measured' && <OutcomeChart outcome={data} height={48} bare />}
    </Tile>
  );
}

function TrustTile() {
  const { data, error } = useTrust();
  const at = data?.levels.findIndex(({ level }) => level === data.level) ?? -1;
  return (
    <Tile name="trust" title="Trust" href="#/outcome">
      <b>{data ? LEVEL_TITLES[data.level] : error && 'Unavailable'}</b>
      {data && (
        <span>
          <span class="marks">
            {data.levels.map(({ level }, step) => (
              <i key={level} class={step <= at ? 'tone-done' : 'tone-open'} />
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
      <b>{data && cost(data.spend)}</b>
      <span>{data && `${compact(data.spend.tokens)} tokens`}</span>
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

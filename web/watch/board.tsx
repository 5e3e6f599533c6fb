import { useState } from 'preact/hooks';
import type { Status } from '../../src/domain/work/model.ts';
import { useQuery } from '../link/query.ts';
import { Empty, Refusal } from '../parts/basics.tsx';
import { number } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';
import { Asked } from './asked.tsx';
import { STATUS_TITLES, UnitCard } from './status.tsx';

/** A card with its gap, as in watch.css. */
const ROW_PX = 108;
/** Only three steps of cards around those in sight are asked for and drawn. */
const STEP = 20;

/** A column with no words for being empty is left out then. */
const COLUMNS: [Status, whenEmpty?: string][] = [
  ['proposed'],
  ['next', 'Nothing is queued.'],
  ['active', 'No agent is at work.'],
  ['blocked'],
  ['stopped'],
  ['proven', 'Work that has passed the gate waits here for your yes.'],
  ['done', 'Nothing is delivered yet.'],
];

function Column({ status, whenEmpty }: { status: Status; whenEmpty: string | undefined }) {
  const [offset, setOffset] = useState(0);
  const { data, error } = useQuery('watch board', { status, offset, limit: 3 * STEP });
  const live = status === 'active' && !!data?.total;
  const output = useQuery('watch output', { lines: 1 }, { everyMs: 400, off: !live }).data?.items;
  if (!whenEmpty && !data?.total) return null;
  const onScroll = ({ currentTarget }: { currentTarget: HTMLElement }) =>
    setOffset(Math.max(0, Math.floor(currentTarget.scrollTop / ROW_PX / STEP) - 1) * STEP);
  return (
    <section class={data?.total === 0 ? 'column vacant' : 'column'} aria-label={STATUS_TITLES[status]}>
      <h2>
        <Icon name={status} />
        {STATUS_TITLES[status]}
        <span class="count">{data && number(data.total)}</span>
      </h2>
      <Refusal error={error} />
      {data?.total === 0 && <p class="column-empty">{whenEmpty}</p>}
      <div class="column-cards" onScroll={onScroll}>
        <ol style={{ height: `${(data?.total ?? 0) * ROW_PX}px` }}>
          {data?.items.map((card, index) => (
            <li key={card.id} style={{ top: `${(data.offset + index) * ROW_PX}px` }}>
              <UnitCard card={card} doing={output?.find(({ id }) => id === card.id)?.lines[0]?.text} />
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}

export function Board() {
  const { data } = useQuery('work list', { all: true, limit: 1 });
  const briefs = useQuery('brief list', { limit: 20 }).data?.items;
  const asked = briefs?.filter(({ status }) => status === 'unplanned') ?? [];
  if (data?.total === 0 && asked.length === 0)
    return (
      <Empty icon="watch" title="No work yet" command={'muster go "<what you want>"'}>
        Ask for something in <a href="#/talk">Talk</a>, or give Muster a brief at a terminal.
      </Empty>
    );
  return (
    <div class="board">
      {asked.length > 0 && <Asked briefs={asked} />}
      {COLUMNS.map(([status, whenEmpty]) => (
        <Column key={status} status={status} whenEmpty={whenEmpty} />
      ))}
    </div>
  );
}

import { useState } from 'preact/hooks';
import type { EventView } from '../../src/commands/project/event-view.ts';
import { useQuery } from '../link/query.ts';
import { linkTo } from '../link/route.ts';
import { Badge, IdLink, More, Refusal, When } from '../parts/basics.tsx';

export const Events = ({ events, subjects }: { events: EventView[]; subjects?: boolean }) => (
  <ol class="rows panel">
    {events.map(({ id, at, subject, actor, by, says, standing, undone }) => (
      <li key={id}>
        {subjects && <IdLink id={subject} />}
        <a class="grow plain" href={linkTo(id)}>
          <b>{by === 'muster' ? 'Muster' : actor}</b> {by === 'agent' && <span class="muted">(agent) </span>}
          {says}
        </a>
        {(undone || standing !== 'counted') && <Badge tone="blocked">{undone ? 'undone' : standing}</Badge>}
        <When at={at} />
      </li>
    ))}
  </ol>
);

export function Log() {
  const [limit, setLimit] = useState(50);
  const { data, error } = useQuery('log', { limit });
  if (!data) return <Refusal error={error} />;
  return (
    <div class="page">
      <Events events={data.items} subjects />
      <More of={data} onMore={() => setLimit(limit + 100)} />
    </div>
  );
}

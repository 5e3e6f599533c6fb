import { useState } from 'preact/hooks';
import { useQuery } from '../link/query.ts';
import { linkTo } from '../link/route.ts';
import { Badge, Empty, More, Refusal, When } from '../parts/basics.tsx';
import { plural } from '../parts/format.ts';

export function Briefs() {
  const [limit, setLimit] = useState(50);
  const { data, error } = useQuery('brief list', { limit });
  if (!data) return <Refusal error={error} />;
  if (data.total === 0)
    return (
      <Empty icon="know" title="No briefs yet" command={'muster start "<what you want>"'}>
        A brief says what you want. Muster plans it into units and scores the plan against your words.
      </Empty>
    );
  return (
    <div class="page">
      <ul class="rows panel briefs">
        {data.items.map(({ id, title, status, units, done, added }) => (
          <li key={id}>
            <a class="grow" href={linkTo(id)}>
              {title}
            </a>
            <span class="muted">
              {done} of {plural(units, 'unit')} done
            </span>
            <Badge tone={status}>{status}</Badge>
            <When at={added.at} />
          </li>
        ))}
      </ul>
      <More of={data} onMore={() => setLimit(limit + 100)} />
    </div>
  );
}

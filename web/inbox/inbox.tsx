import { useState } from 'preact/hooks';
import { useQuery } from '../link/query.ts';
import { Empty, More, Refusal } from '../parts/basics.tsx';
import { View } from '../shell/view.tsx';
import { InboxCard } from './card.tsx';

export function Inbox() {
  const [limit, setLimit] = useState(20);
  const { data, error } = useQuery('inbox', { limit });
  return (
    <View title="Inbox" aside={!!data?.total && <span class="muted">What holds up most work comes first</span>}>
      <Refusal error={error} />
      {data && (
        <div class="page">
          {data.notices.map((notice) => (
            <p key={notice} class="callout">
              {notice}
            </p>
          ))}
          {data.total === 0 && (
            <Empty icon="inbox" title="Nothing waits on you">
              Deliveries, questions and proposals arrive here. Meanwhile you can <a href="#/watch">watch the work</a>.
            </Empty>
          )}
          {data.items.map((item) => (
            <InboxCard key={item.kind + item.id} item={item} />
          ))}
          <More of={data} onMore={() => setLimit(limit + 50)} />
        </div>
      )}
    </View>
  );
}

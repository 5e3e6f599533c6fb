import { InboxCard } from '../inbox/card.tsx';
import { useQuery } from '../link/query.ts';
import { linkTo } from '../link/route.ts';

/** What a record waits on the owner for, to be settled where it is read. */
export function Asks({ id, title }: { id: string; title: string }) {
  const items = useQuery('inbox', { limit: 100 }).data?.items ?? [];
  const own = items.filter(({ subject }) => subject === id);
  const shared = items.filter(({ subject, detail }) => subject !== id && detail.units.some((unit) => unit.id === id));
  return (
    <>
      {own.map((item) => (
        <InboxCard key={item.kind + item.id} item={item} under={title} />
      ))}
      {shared.map(({ kind, subject, asks, about }) => (
        <p key={kind + subject} class="callout">
          <span>
            {asks}: <a href={linkTo(subject)}>{about}</a>
          </span>
        </p>
      ))}
    </>
  );
}

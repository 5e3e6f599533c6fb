import { linkTo } from '../link/route.ts';
import { Badge, Callouts } from '../parts/basics.tsx';
import { Choices } from '../parts/choices.tsx';
import { plural } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';
import { Detail } from './detail.tsx';
import { choicesFor, type Item, KINDS } from './kinds.ts';

export function InboxCard({ item }: { item: Item }) {
  const { kind, subject, asks, about, why, recommended, holdsUp, detail } = item;
  return (
    <article class={`item panel item-${kind}`} aria-label={`${asks}: ${about}`}>
      <header>
        <Icon name={KINDS[kind].icon} />
        <span class="grow">{asks}</span>
        {holdsUp > 0 && <Badge>Holds up {plural(holdsUp, 'unit')}</Badge>}
      </header>
      <h2>
        <a href={linkTo(subject)}>{about}</a>
      </h2>
      <p class="muted">{why}</p>
      <Callouts of={kind === 'delivery' ? [...detail.units.flatMap(({ notes }) => notes), ...detail.notes] : []} />
      {/* Folded again if it changes while it is being read. */}
      <Detail key={item.shown} item={item} />
      <footer>
        <p class="muted">
          <b>Recommended:</b> {recommended}
        </p>
        <Choices of={choicesFor(item)} />
      </footer>
    </article>
  );
}

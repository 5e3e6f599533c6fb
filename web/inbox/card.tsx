import { linkTo } from '../link/route.ts';
import { Badge, Callouts, Words } from '../parts/basics.tsx';
import { Choices } from '../parts/choices.tsx';
import { plural } from '../parts/format.ts';
import { Headline } from '../parts/headline.tsx';
import { Icon } from '../parts/icon.tsx';
import { Detail } from './detail.tsx';
import { choicesFor, type Item, KINDS } from './kinds.ts';

/** `under` is the title of the record's own page, where the card repeats nothing. */
export function InboxCard({ item, under }: { item: Item; under?: string }) {
  const { kind, subject, asks, about, why, recommended, holdsUp, detail } = item;
  // A question's page has all of its text, and only the first line of that as its title.
  const saidAbove = about === under || (!!under && subject.startsWith('q-'));
  return (
    <article class={`item panel item-${kind}`} aria-label={`${asks}: ${about}`}>
      <header>
        <Icon name={KINDS[kind].icon} />
        <span class="grow">{asks}</span>
        {holdsUp > 0 && <Badge>Holds up {plural(holdsUp, 'unit')}</Badge>}
      </header>
      {!saidAbove && <Headline as="h2" text={about} href={linkTo(subject)} />}
      <p class="muted">
        <Words text={why} />
      </p>
      {kind === 'delivery' && <Callouts of={detail.units.flatMap(({ notes }) => notes)} />}
      {(kind === 'delivery' || kind === 'plan') && <Callouts of={detail.notes} />}
      {/* Folded again if it changes while it is being read. */}
      {(!under || detail.units.some(({ id }) => id !== subject)) && <Detail key={item.shown} item={item} />}
      <footer>
        <p class="muted">
          <b>Recommended:</b> {KINDS[kind].advice ?? recommended}
        </p>
        <Choices of={choicesFor(item)} />
      </footer>
    </article>
  );
}

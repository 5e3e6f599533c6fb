import type { ComponentType } from 'preact';
import { DocumentPage } from '../know/documents.tsx';
import { LessonPage } from '../know/lessons.tsx';
import { useQuery } from '../link/query.ts';
import { go, linkWith } from '../link/route.ts';
import { LinkedText, type Parent, Refusal, Section } from '../parts/basics.tsx';
import { Headline } from '../parts/headline.tsx';
import { Icon } from '../parts/icon.tsx';
import { Modal } from '../parts/modal.tsx';
import { Events } from '../watch/log.tsx';
import { Asks } from './asks.tsx';
import { BriefPage } from './brief.tsx';
import { UnitPage } from './unit.tsx';

/** Any other record, in the words of `muster show`. */
function RecordPage({ id }: { id: string }) {
  const { text, error } = useQuery('show', { id });
  const history = useQuery('show', { id, history: true }).data?.history;
  if (!text) return <Refusal error={error} />;
  const [first = '', ...rest] = text.split('\n');
  const [title, ...labels] = first.split(/ {2,}/).slice(1).reverse();
  return (
    <>
      <Headline as="h1" text={title || id} />
      {labels.length > 0 && <p class="byline">{labels.reverse().join(' · ')}</p>}
      {rest.length > 0 && <LinkedText text={rest.join('\n')} />}
      <Asks id={id} title={title ?? ''} />
      {history && (
        <Section title="History">
          <Events events={history.items} />
        </Section>
      )}
    </>
  );
}

const PAGES = new Map<string | undefined, ComponentType<{ id: string }>>([
  ['w', UnitPage],
  ['b', BriefPage],
  ['l', LessonPage],
  ['doc', DocumentPage],
]);

export function Drawer({ id, children }: Parent & { id: string }) {
  const Page = PAGES.get(id.split('-')[0]) ?? RecordPage;
  const closed = linkWith({ open: undefined, tab: undefined });
  return (
    <Modal class="drawer" label={id} onClose={() => go(closed)}>
      {/* Takes the first focus, which would otherwise put a ring round Close. */}
      <header tabIndex={-1}>
        <span class="id">{id}</span>
        <a class="button quiet" href={closed} aria-label="Close">
          <Icon name="close" />
        </a>
      </header>
      <article>
        <Page key={id} id={id} />
      </article>
      {children}
    </Modal>
  );
}

import { useState } from 'preact/hooks';
import type { LessonView } from '../../src/domain/owner/lessons/model.ts';
import { useQuery } from '../link/query.ts';
import { Badge, Empty, Facts, IdLink, IdLinks, More, Refusal, Section, When } from '../parts/basics.tsx';
import { type Choice, Choices } from '../parts/choices.tsx';
import { Fold } from '../parts/fold.tsx';
import { plural } from '../parts/format.ts';
import { Headline } from '../parts/headline.tsx';

const retiring = ({ id }: LessonView): Choice => ({
  label: 'Retire',
  act: (run) => run('knowledge retire', { id, why: 'The owner retired it.' }, 'Retired'),
});

const rewording = ({ id, summary, version }: LessonView): Choice => ({
  label: 'Edit',
  submit: 'Save',
  fields: [{ name: 'summary', label: 'What agents are told', value: summary, rows: 3 }],
  edits: { version, text: summary },
  act: (run, { summary }) => run('knowledge set', { id, summary, ifVersion: version }, 'Saved'),
});

const Byline = ({ id, status, kind, scope, writer, at }: LessonView) => (
  <p class="byline">
    <Badge tone={status}>{status}</Badge>
    <IdLink id={id} />
    <span>
      {kind}, for {scope}
    </span>
    <span>
      {writer}, <When at={at} />
    </span>
    {status === 'sent' && <a href="#/inbox">Decide in the inbox</a>}
  </p>
);

const List = ({ lessons, editable }: { lessons: LessonView[]; editable: boolean }) => (
  <ul class="rows">
    {lessons.map((lesson) => (
      <li key={lesson.id} class="entry">
        <div class="grow">
          <p>{lesson.plain ?? lesson.summary}</p>
          {lesson.plain && <p class="muted">{lesson.summary}</p>}
          <Byline {...lesson} />
        </div>
        <Choices of={[editable && rewording(lesson), retiring(lesson)]} />
      </li>
    ))}
  </ul>
);

export function Lessons({ editable = false }) {
  const [limit, setLimit] = useState(100);
  const { data, error } = useQuery('knowledge list', { limit });
  if (!data) return <Refusal error={error} />;
  if (data.total === 0)
    return (
      <Empty icon="know" title="No lessons yet" command="muster retro">
        Agents draft lessons from failures that recur. One that touches what you set comes to your inbox.
      </Empty>
    );
  const yours = data.items.filter(({ forOwner }) => forOwner);
  const theirs = data.items.filter(({ forOwner }) => !forOwner);
  return (
    <div class="page">
      {yours.length > 0 && (
        <Section title="Sent to you">
          <div class="panel">
            <List lessons={yours} editable={editable} />
          </div>
        </Section>
      )}
      {theirs.length > 0 && (
        <Fold class="panel" summary={`The agents’ own: ${plural(theirs.length, 'lesson')} on how they work`}>
          <List lessons={theirs} editable={editable} />
        </Fold>
      )}
      <More of={data} onMore={() => setLimit(limit + 100)} />
    </div>
  );
}

export function LessonPage({ id }: { id: string }) {
  const { data: lesson, error } = useQuery('knowledge show', { id });
  if (!lesson) return <Refusal error={error} />;
  const { attempts, passed, refused } = lesson.effect;
  return (
    <>
      <Headline as="h1" text={lesson.summary} />
      <Byline {...lesson} />
      <Facts
        of={{
          'In plain words': lesson.plain,
          Cites: lesson.cites.length > 0 && <IdLinks ids={lesson.cites} />,
          'Given to': `${plural(attempts, 'attempt')}; the gate passed ${passed} and refused ${refused}`,
          Version: lesson.version,
          Retired: lesson.retiredWhy,
        }}
      />
      {lesson.status !== 'retired' && <Choices of={[retiring(lesson)]} />}
    </>
  );
}

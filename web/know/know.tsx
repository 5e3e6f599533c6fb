import { useQuery } from '../link/query.ts';
import { LinkedText, Refusal } from '../parts/basics.tsx';
import { Parted } from '../shell/view.tsx';
import { Documents } from './documents.tsx';
import { Guidelines } from './guidelines.tsx';
import { Lessons } from './lessons.tsx';

function AgentContext() {
  const { text, error } = useQuery('context', {});
  return (
    <div class="page">
      <p class="muted">
        What an agent gets from <code>muster context</code>, as of now.
      </p>
      {text ? <LinkedText text={text} /> : <Refusal error={error} />}
    </div>
  );
}

const PARTS = {
  documents: Documents,
  decisions: () => <Guidelines noun="decision" />,
  conventions: () => <Guidelines noun="convention" />,
  lessons: () => <Lessons editable />,
  context: AgentContext,
};

export const Know = () => <Parted view="know" parts={PARTS} />;

import { useState } from 'preact/hooks';
import type { GuidelineView } from '../../src/domain/records/guidelines/model.ts';
import { useQuery } from '../link/query.ts';
import { Badge, Empty, IdLink, More, Refusal, When } from '../parts/basics.tsx';
import { type Choice, Choices } from '../parts/choices.tsx';
import { capital } from '../parts/format.ts';

type Noun = 'decision' | 'convention';

const PURPOSES = {
  decision: 'What has been settled, and why, so that no agent reopens it.',
  convention: 'How things are done here. Every planner and worker is told.',
};

/** An edit is a new one that supersedes the old, which stays in its lineage. */
const writing = (noun: Noun, old?: GuidelineView): Choice => ({
  label: old ? 'Edit' : `New ${noun}`,
  submit: 'Save',
  fields: [
    { name: 'text', label: capital(noun), value: old?.text, rows: 2 },
    { name: 'why', label: 'Why', value: old?.why, rows: 2, optional: noun === 'convention' },
  ],
  edits: old && { version: old.id, text: [old.text, old.why].filter(Boolean).join('\n') },
  act: (run, { text = '', why }) => run(`${noun} add`, { text, why: why || undefined, supersedes: old?.id }, 'Saved'),
});

function Guideline({ noun, of }: { noun: Noun; of: GuidelineView }) {
  const { id, status, text, why, writer, at, supersedes } = of;
  const confirm: Choice = { label: 'Confirm', act: (run) => run(`${noun} confirm`, { id }, 'Confirmed') };
  const retire: Choice = {
    label: 'Retire',
    fields: [{ name: 'why', label: 'Why it no longer holds' }],
    act: (run, { why = '' }) => run(`${noun} retire`, { id, why }, 'Retired'),
  };
  return (
    <li class="entry">
      <div class="grow">
        <p>{text}</p>
        {why && <p class="muted">{why}</p>}
        <p class="byline">
          <Badge tone={status}>{status}</Badge>
          <IdLink id={id} />
          <span>
            {writer}, <When at={at} />
          </span>
          {supersedes && (
            <span>
              replaces <IdLink id={supersedes} />
            </span>
          )}
        </p>
      </div>
      <Choices of={[status === 'proposed' && confirm, writing(noun, of), retire]} />
    </li>
  );
}

const rows = new Map<string, string>();

/** One that supersedes another takes over its row, and with it any edit that is under way there. */
function rowOf({ id, supersedes }: GuidelineView) {
  if (!rows.has(id)) rows.set(id, (supersedes && rows.get(supersedes)) || id);
  return rows.get(id);
}

export function Guidelines({ noun }: { noun: Noun }) {
  const [limit, setLimit] = useState(50);
  const { data, error } = useQuery(`${noun} list`, { limit });
  if (!data) return <Refusal error={error} />;
  return (
    <div class="page">
      <div class="toolbar">
        <p class="muted grow">{PURPOSES[noun]}</p>
        <Choices of={[writing(noun)]} />
      </div>
      {data.total === 0 ? (
        <Empty icon="know" title={`No ${noun}s yet`}>
          Agents can propose them as they work, and you can write your own.
        </Empty>
      ) : (
        <ul class="rows panel">
          {data.items.map((item) => (
            <Guideline key={rowOf(item)} noun={noun} of={item} />
          ))}
        </ul>
      )}
      <More of={data} onMore={() => setLimit(limit + 100)} />
    </div>
  );
}

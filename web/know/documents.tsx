import { useState } from 'preact/hooks';
import { useQuery } from '../link/query.ts';
import { go, linkWith, route } from '../link/route.ts';
import { Callouts, Empty, More, Refusal, When } from '../parts/basics.tsx';
import { type Choice, Choices } from '../parts/choices.tsx';
import { Markdown } from '../parts/markdown.tsx';

const linkToDocument = (name: string) => `#/know/documents?name=${encodeURIComponent(name)}`;

const RETIRED = 'Retired: agents are no longer given it.';

const writing: Choice = {
  label: 'New document',
  submit: 'Save',
  fields: [
    { name: 'name', label: 'Name, such as architecture' },
    { name: 'text', label: 'Text, in Markdown', rows: 14 },
  ],
  refusals: { 'stale-edit': 'A document has that name already. Choose another, or edit that one.' },
  async act(run, { name = '', text }) {
    // A document that has this name already is not overwritten.
    const saved = await run('doc set', { name, text, ifVersion: 0 }, 'Saved');
    if (saved) go(linkToDocument(name.trim().toLowerCase()));
    return saved;
  },
};

export function DocumentPage({ id: name }: { id: string }) {
  const wanted = Number(route.use().query.version) || undefined;
  const { data, error } = useQuery('doc show', { name, version: wanted });
  const newest = useQuery('doc show', { name }, { off: !wanted }).data;
  const [editing, setEditing] = useState(false);
  if (!data) return <Refusal error={error} />;
  const versions = data.versions.filter(({ lost }) => !lost);
  const latest = versions.at(-1)?.version;
  const edit: Choice = {
    label: data.version === latest ? 'Edit' : 'Edit from this version',
    submit: 'Save',
    fields: [{ name: 'text', label: 'Text, in Markdown', value: data.text, rows: 20 }],
    edits: { version: latest, text: ((wanted && newest) || data).text || RETIRED },
    async act(run, { text }) {
      const saved = await run('doc set', { name, text, ifVersion: latest }, 'Saved');
      if (saved) go(linkWith({ version: undefined }));
      return saved;
    },
  };
  const retire: Choice = {
    label: 'Retire',
    fields: [],
    submit: 'Stop giving it to agents',
    act: (run) => run('doc retire', { name }, 'Retired'),
  };
  return (
    <section class="stack" aria-label={data.name}>
      <div class="toolbar">
        <select
          aria-label="Version"
          value={data.version}
          onChange={({ currentTarget: { value } }) =>
            go(linkWith({ version: Number(value) === latest ? undefined : value }))
          }
        >
          {versions.map(({ version }) => (
            <option key={version} value={version}>
              Version {version}
            </option>
          ))}
        </select>
        <span class="muted grow">
          by {data.writer}, {data.at && <When at={data.at} />}
        </span>
        <Choices of={[edit, !data.retired && retire]} onToggle={setEditing} />
      </div>
      <Callouts
        of={data.versions.map(
          ({ lost, writer, event }) => lost && `An edit by ${writer} lost to another clone's: ${event}`,
        )}
      />
      {!editing && (
        <div class="panel padded">
          <Markdown text={data.text || RETIRED} />
        </div>
      )}
    </section>
  );
}

export function Documents() {
  const [limit, setLimit] = useState(100);
  const [adding, setAdding] = useState(false);
  const { data, error } = useQuery('doc list', { limit });
  const { name = data?.items[0]?.name } = route.use().query;
  if (!data) return <Refusal error={error} />;
  return (
    <div class="page wide">
      <div class="toolbar">
        <p class="muted grow">Planners and workers are given the documents that bear on their work.</p>
        <Choices of={[writing]} onToggle={setAdding} />
      </div>
      {!adding && !name && (
        <Empty icon="know" title="No documents yet">
          Write down what an agent cannot learn from the code: the architecture, the audience, what not to touch.
        </Empty>
      )}
      {!adding && name && (
        <div class="two-panes">
          <nav aria-label="Documents">
            {data.items.map((each) => (
              <a key={each.id} href={linkToDocument(each.name)} aria-current={each.name === name ? 'page' : undefined}>
                <b>{each.title}</b>
                <small>{each.name}</small>
              </a>
            ))}
            <More of={data} onMore={() => setLimit(limit + 100)} />
          </nav>
          <DocumentPage key={name} id={name} />
        </div>
      )}
    </div>
  );
}

import parseDiff from 'parse-diff';
import { useMemo } from 'preact/hooks';
import { Fold } from '../parts/fold.tsx';
import { plural, revealed } from '../parts/format.ts';

/** Files after this many lines start folded. */
const MOST_OPEN_LINES = 1500;

const Stat = ({ additions, deletions }: { additions: number; deletions: number }) => (
  <span class="stat">
    <ins>+{additions}</ins> <del>−{deletions}</del>
  </span>
);

function nameOf({ from, to, new: added, deleted, oldMode, newMode }: parseDiff.File) {
  const name = deleted ? `${from} (deleted)` : added || from === to ? to : `${from} → ${to}`;
  return revealed(`${name}${newMode && newMode !== (oldMode ?? '100644') ? ` (mode ${newMode})` : ''}`);
}

const Chunk = ({ content, changes }: parseDiff.Chunk) => (
  <tbody>
    <tr class="hunk">
      <td colSpan={4}>{revealed(content)}</td>
    </tr>
    {changes.map((change, index) => (
      <tr key={index} class={change.type}>
        <td>{change.type === 'normal' ? change.ln1 : change.type === 'del' && change.ln}</td>
        <td>{change.type === 'normal' ? change.ln2 : change.type === 'add' && change.ln}</td>
        <td>{change.content[0]}</td>
        <td>{revealed(change.content.slice(1))}</td>
      </tr>
    ))}
  </tbody>
);

export function Diff({ patch, id }: { patch: string | undefined; id: string }) {
  const files = useMemo(() => parseDiff(patch), [patch]);
  if (files.length === 0) return <p class="muted">{patch || 'No change has been made for it yet.'}</p>;
  const linesBefore = (index: number) =>
    files.slice(0, index + 1).reduce((sum, file) => sum + file.additions + file.deletions, 0);
  return (
    <div class="diff">
      <p class="muted">{plural(files.length, 'file')} changed</p>
      {files.map((file, index) => (
        <Fold
          key={`${id}${nameOf(file)}`}
          class="panel"
          open={index < 100 && linesBefore(index) <= MOST_OPEN_LINES}
          summary={
            <>
              <code class="grow">{nameOf(file)}</code>
              <Stat {...file} />
            </>
          }
        >
          {file.chunks.length === 0 && <p class="muted">No lines to show: it is binary, empty, or only moved.</p>}
          <table>
            <colgroup>
              <col />
              <col />
              <col class="sign" />
            </colgroup>
            {file.chunks.map((chunk) => (
              <Chunk key={chunk.content} {...chunk} />
            ))}
          </table>
        </Fold>
      ))}
    </div>
  );
}

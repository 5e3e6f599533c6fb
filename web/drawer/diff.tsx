import parseDiff from 'parse-diff';
import { useMemo } from 'preact/hooks';
import { Fold } from '../parts/fold.tsx';
import { number, plural, revealed } from '../parts/format.ts';

const MOST_OPEN = { files: 100, lines: 1500, linesOfOne: 500 };

/** A large file starts folded, and leaves room for the small ones after it. */
function startsOpen(files: parseDiff.File[]) {
  let room = MOST_OPEN.lines;
  return files.map(({ additions, deletions }, index) => {
    const lines = additions + deletions;
    const fits = index < MOST_OPEN.files && lines <= Math.min(room, MOST_OPEN.linesOfOne);
    if (fits) room -= lines;
    return fits;
  });
}

const Stat = ({ additions, deletions }: { additions: number; deletions: number }) => (
  <span class="stat">
    <ins>+{number(additions)}</ins> <del>−{number(deletions)}</del>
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
  const open = startsOpen(files);
  const sum = (kind: 'additions' | 'deletions') => files.reduce((sum, file) => sum + file[kind], 0);
  return (
    <div class="diff">
      <p class="muted">
        {plural(files.length, 'file')} changed <Stat additions={sum('additions')} deletions={sum('deletions')} />
      </p>
      {files.map((file, index) => (
        <Fold
          key={`${id}${nameOf(file)}`}
          class="panel"
          open={open[index]}
          summary={
            <>
              <code class="grow">{nameOf(file)}</code>
              {file.chunks.length > 0 && <Stat {...file} />}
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

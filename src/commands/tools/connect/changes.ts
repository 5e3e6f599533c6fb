import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText, readUserFile } from '../../../host/text-file.ts';
import { sha256 } from '../../../kernel/digest.ts';
import { messageOf, Refusal } from '../../../kernel/refusal.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { Location } from '../../../project/locate.ts';
import type { Edit } from './edit.ts';

const MAX_FILE_BYTES = 4 * 2 ** 20;
const BOM = '\ufeff';

/** A file's text with its BOM; null for no file. */
type Content = string | null;

export interface Change {
  file: string;
  path: string;
  before: Content;
  after: Content;
  /** What removal gives back, so long as the file is still as `after` has it. */
  original?: Content;
}

/** Through any link, so that the link stays one. */
export function pathOf({ here }: Location, { file }: Edit) {
  const path = join(here.root, file);
  return existsSync(path) ? realpathSync.native(path) : path;
}

function contentOf(path: string): Content {
  if (!existsSync(path)) return null;
  const bytes = readUserFile(path, MAX_FILE_BYTES);
  decodeText(bytes, path);
  return bytes.toString();
}

const memoFile = ({ stateDir }: Location, path: string) => join(stateDir, 'connected', `${sha256(path)}.json`);

function remembered(location: Location, path: string, now: Content): Content | undefined {
  try {
    const { after, original } = JSON.parse(readFileSync(memoFile(location, path), 'utf8'));
    return after === now ? original : undefined;
  } catch {
    // Another clone has no memo, and does without.
    return undefined;
  }
}

/** What an edit would do. Throws a Refusal for a file that cannot be read. */
export function planChange(location: Location, edit: Edit, direction: 'add' | 'remove'): Change {
  const path = pathOf(location, edit);
  const before = contentOf(path);
  const bom = before?.startsWith(BOM) ? BOM : '';
  const text = before?.slice(bom.length) ?? '';
  try {
    const without = edit.remove(text);
    const known = remembered(location, path, before);
    const original = known !== undefined ? known : without === text ? before : without ? bom + without : null;
    if (direction === 'remove') return { file: edit.file, path, before, after: original };
    const after = bom + edit.add(text, text.includes('\r\n') ? '\r\n' : '\n');
    return { file: edit.file, path, before, after, original };
  } catch (error) {
    throw new Refusal(
      'unreadable-config',
      `Cannot edit ${edit.file}: ${oneLine(messageOf(error), 200)}. Nothing was changed. Mend it and try again.`,
      [`\${EDITOR:-vi} ${edit.file}`],
    );
  }
}

function put(path: string, content: Content, root: string) {
  const folder = dirname(path);
  if (content !== null) {
    mkdirSync(folder, { recursive: true });
    return writeFileSync(path, content);
  }
  rmSync(path, { force: true });
  if (folder !== root && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

/** Makes all of the changes, or puts back those that it made. */
export function applyChanges(location: Location, changes: Change[]) {
  const made: Change[] = [];
  try {
    for (const change of changes.filter(({ before, after }) => before !== after)) {
      const memo = memoFile(location, change.path);
      mkdirSync(dirname(memo), { recursive: true, mode: 0o700 });
      if (change.original === undefined) rmSync(memo, { force: true });
      else writeFileSync(memo, JSON.stringify({ after: change.after, original: change.original }));
      made.push(change);
      put(change.path, change.after, location.here.root);
    }
  } catch (error) {
    for (const { path, before } of made) if (contentOf(path) !== before) put(path, before, location.here.root);
    throw new Refusal('cannot-write', `Nothing was changed, since a file could not be written: ${messageOf(error)}.`);
  }
}

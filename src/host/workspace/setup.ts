import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestOf, sha256 } from '../../kernel/digest.ts';
import { listEntries } from '../git/objects.ts';
import { entryAt } from '../git/paths.ts';
import { records } from '../git/run.ts';
import { tryLock, withLock } from '../lock.ts';
import { removeFolders } from './folders.ts';
import { filesOf } from './layout.ts';
import type { OutsideGit } from './outside-git.ts';
import { digestOfInputs, type Inputs, manifestsIn, watchReads } from './setup-inputs.ts';
import { lockOf, restore, store } from './setup-store.ts';
import { trackedChanges, type WorkspaceRecord } from './snapshot.ts';

interface Job {
  outside: OutsideGit;
  cache: string;
  folder: string;
  record: WorkspaceRecord;
  /** The command, and whatever else outside the tree decides its result. */
  recipe: unknown;
  /** What an earlier workspace in this folder installed, untouched since. */
  present: Installed | undefined;
  run(): Promise<void>;
  signal: AbortSignal;
}

export interface Installed {
  made: string[];
  /** Names its inputs, where the result is one that can be kept. */
  entry?: string;
  /** A digest of its files' names, taken before anything ran beside them. */
  listing?: string;
}

/** What the last run of a recipe showed. */
type Lesson = Inputs | 'nothing-to-keep';

const INSTALLED =
  /(^|\/)(node_modules|\.?venv|vendor|\.bundle|\.yarn|\.pnp\.[\w.]+|[^/]+\.egg-info|__pycache__|package-lock\.json|[^/]+\.lock)(\/|$)/;
// Each is copied by a process of its own.
const MOST_MADE_PATHS = 500;

/** Runs set-up, or restores the result of a run that had the same inputs. */
export async function setUp(job: Job): Promise<Installed> {
  const { outside, cache, record, present, signal } = job;
  const { dir } = filesOf(outside.repository, job.folder);
  const entries = await listEntries(outside.repository, record.content);
  const copies = record.copied.map((path) => [
    path,
    entryAt(join(dir, path))?.isFile() && sha256(readFileSync(join(dir, path))),
  ]);
  const recipe = digestOf([job.recipe, manifestsIn(entries), copies]).slice(0, 24);
  const lessonFile = join(cache, 'lessons', recipe);
  const lastLesson = (): Lesson | undefined =>
    existsSync(lessonFile) ? JSON.parse(readFileSync(lessonFile, 'utf8')) : undefined;
  const entryFor = (inputs: Inputs) =>
    join(cache, 'entries', `${recipe}-${digestOfInputs(inputs, entries, record.head).slice(0, 24)}`);

  /** `locked` is the entry whose lock the caller holds. */
  async function runAndKeep(locked?: string) {
    const reads = watchReads(dir, entries);
    const { made, removes, read } = await runAndList(job, reads);
    // What lies outside the folders of installed packages is a build, which belongs to its own tree alone.
    const inputs = read === 'everything' || made.every((path) => INSTALLED.test(path)) ? read : 'tree';
    const entry = entryFor(inputs);
    const keep = () => store(entry, dir, made);
    const worthKeeping = !removes && made.length > 0 && made.length <= MOST_MADE_PATHS;
    const kept = worthKeeping && (await (entry === locked ? keep() : ifUnlocked(entry, keep)));
    writeLesson(lessonFile, kept ? inputs : 'nothing-to-keep');
    return { made, entry: kept ? entry : undefined };
  }

  function expectedEntry() {
    const lesson = lastLesson();
    return lesson && lesson !== 'nothing-to-keep' ? entryFor(lesson) : undefined;
  }

  if (present?.entry && present.entry === expectedEntry()) return present;
  await removeFolders(...(present?.made ?? []).map((path) => join(dir, path)));
  const first = lastLesson()
    ? undefined
    : await withLock(join(cache, 'locks', recipe), async () => (lastLesson() ? undefined : runAndKeep()), signal);
  if (first) return first;
  const entry = expectedEntry();
  if (!entry) return runAndKeep();
  const restoreOrRun = async () => {
    const made = await restore(entry, dir);
    return made ? { made, entry } : runAndKeep(entry);
  };
  return withLock(lockOf(entry), restoreOrRun, signal);
}

/** Whoever holds the lock is making or using the same result. To wait for them while holding another could deadlock. */
async function ifUnlocked(entry: string, keep: () => Promise<boolean>) {
  const release = tryLock(lockOf(entry));
  return release ? keep().finally(release) : true;
}

function writeLesson(file: string, lesson: Lesson) {
  const partial = `${file}.${randomUUID()}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(partial, JSON.stringify(lesson));
  renameSync(partial, file);
}

async function runAndList({ outside, folder, record, run }: Job, reads: () => Inputs) {
  const { dir, index: pristine } = filesOf(outside.repository, folder);
  const changedAt = (path: string) => entryAt(join(dir, path))?.ctimeMs;
  const copies = new Map(record.copied.map((path) => [path, changedAt(path)]));
  await run();
  const read = reads();
  const index = outside.on(dir, pristine);
  await index.run(['update-index', '-q', '--ignore-submodules', '--refresh']);
  const { gone, changed } = await trackedChanges(index, dir);
  const untracked = records(await index.run(['ls-files', '-z', '--others', '--directory']))
    .map((path) => path.replace(/\/$/, ''))
    .filter((path) => copies.get(path) !== changedAt(path));
  return { made: [...untracked, ...changed], removes: gone.length > 0, read };
}

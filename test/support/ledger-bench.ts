import { appendFileSync, copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { projectStarted } from '../../src/domain/project/events.ts';
import { PROJECT, projectOf } from '../../src/domain/project/model.ts';
import { rules } from '../../src/domain/rules.ts';
import { keyFile, loadKey } from '../../src/host/keys.ts';
import { randomId } from '../../src/kernel/ids.ts';
import { Refusal } from '../../src/kernel/refusal.ts';
import { type Draft, type Event, eventId, FORMAT, UNDO } from '../../src/ledger/event.ts';
import { fileState, logDir, streamFile, streamFiles } from '../../src/ledger/files.ts';
import { formatLine, seal } from '../../src/ledger/line.ts';
import type { Reader } from '../../src/ledger/reader.ts';
import { type SigningKey, signEvent } from '../../src/ledger/signature.ts';
import { replayInMemory } from '../../src/ledger/writer.ts';
import { Context, type Decision } from '../../src/project/context.ts';
import { ledgerAt } from '../../src/project/open-ledger.ts';
import { enrolments } from '../../src/project/owner-key.ts';
import { scratchDir } from './scratch.ts';

/** Writes to the ledger of `root` in this process, through the same path as the commands. `keys` is MUSTER_HOME. */
export function benchAt(root: string, keys: string) {
  const dir = join(root, '.git', 'muster');
  mkdirSync(logDir(dir), { recursive: true });
  const env = { MUSTER_HOME: keys };
  const ledger = ledgerAt(dir);
  const contextOf = (by: 'agent' | 'person', actor: string, extraEnv = {}) =>
    new Context({
      cwd: root,
      env: { ...env, ...extraEnv },
      writer: { by, actor, via: 'cli' },
      say() {},
      interruption: () => new AbortController().signal,
    });
  /** Each writer takes a draft, drafts or a decision, and gives the last event with its `id`. */
  const writer = (write: (decision: Decision) => Promise<{ events: Event[] }>) => async (given: Draft | Decision) => {
    const last = (await write('type' in given ? [given] : given)).events.at(-1) as Event;
    return last && { ...last, id: eventId(last) };
  };
  const as = (actor: string) => writer((decision) => contextOf('agent', actor).write(decision));

  return {
    root,
    dir,
    keys,
    ledger,
    contextOf,
    key: (name: 'owner' | 'machine') => loadKey(keyFile(env, name)),
    read: () => ledger.read(),
    get: async (id: string): Promise<any> => (await ledger.read()).get(id),
    entry: async (id: string) => (await ledger.read()).entry(id),
    as,
    agent: as('agent'),
    /** At a terminal, with the owner's key. */
    owner: writer((decision) => contextOf('person', 'owner').write(decision)),
    /** At a terminal, with a key that nobody enrolled. */
    person: writer((decision) => contextOf('person', 'guest', { MUSTER_HOME: join(keys, 'guest') }).write(decision)),
    machine: writer((decision) => contextOf('agent', 'agent').record(decision)),

    /** Appends a correctly chained line that no rule has seen, and gives its entry after replay. */
    async byHand(
      draft: Draft,
      { key, project, ...fields }: Partial<Event> & { key?: SigningKey; project?: string } = {},
    ) {
      const state = await ledger.read();
      const stream = fields.stream ?? 's-byhand';
      const head = state.heads().find((other) => other.stream === stream);
      const others = state.heads().filter((other) => other.stream !== stream);
      const unsigned = {
        ...{ v: FORMAT, stream, seq: (head?.seq ?? 0) + 1, prev: head?.hash ?? null },
        ...{ clock: state.events.last().clock + 1, at: new Date().toISOString() },
        ...{ by: 'agent' as const, actor: 'hand', via: 'editor' },
        seen: Object.fromEntries(others.map((other) => [other.stream, other.seq])),
        ...draft,
        ...fields,
      };
      const event = seal(key ? signEvent(unsigned, key, project ?? (projectOf(state).identity as string)) : unsigned);
      appendFileSync(streamFile(dir, stream), formatLine(event));
      return (await ledger.read()).entry(eventId(event));
    },

    /** Takes what `other` has more of, as a sync would but with no git. */
    pull(other: { dir: string }) {
      for (const [name, { size }] of streamFiles(other.dir))
        if (size > (fileState(streamFile(dir, name))?.size ?? 0))
          copyFileSync(streamFile(other.dir, name), streamFile(dir, name));
    },
  };
}

export type Bench = ReturnType<typeof benchAt>;

/** Starts the ledger, and enrols the owner and this machine. */
export async function found(bench: Bench, { owner = true } = {}) {
  await bench.agent(projectStarted(PROJECT.prefix, { identity: randomId('p', 20), name: 'bench', base: 'main' }));
  const { session } = bench.contextOf('person', 'owner');
  if (owner) await bench.owner((state) => enrolments(projectOf(state), bench.key('owner'), session));
  return bench;
}

/** An empty ledger, closed when the test ends. Without `root` there is no git repository around it. */
export function emptyBench(root = scratchDir(), keys = scratchDir()) {
  const bench = benchAt(root, keys);
  onTestFinished(() => bench.ledger.close());
  return bench;
}

/** A scratch ledger with an enrolled owner and machine. */
export const ledgerBench = (root?: string) => found(emptyBench(root));

/** Another clone of the same ledger, with the same keys and a stream of its own. */
export function cloneOf(bench: Bench) {
  const clone = emptyBench(scratchDir(), bench.keys);
  clone.pull(bench);
  return clone;
}

export const undoOf = ({ id, subject }: { id: string; subject: string }): Draft => ({
  type: UNDO,
  subject,
  data: { event: id },
});

/** The Refusal that a write ends in. Throws if it is accepted. */
export async function refusalOf(write: Promise<unknown>) {
  const outcome = await write.catch((error) => error);
  if (outcome instanceof Refusal) return outcome;
  throw outcome instanceof Error ? outcome : new Error('It was not refused.');
}

/** All that the index holds, less the numbers that only say in which order its rows were made. */
export function contentsOf({ db }: Reader) {
  db.exec('CREATE VIRTUAL TABLE IF NOT EXISTS temp.words USING fts5vocab(main, search, instance)');
  const queries = {
    events: 'SELECT * FROM events ORDER BY position',
    reads: 'SELECT * FROM reads',
    records: 'SELECT id, body, tags FROM records ORDER BY id',
    tags: 'SELECT * FROM tags',
    totals: 'SELECT * FROM totals WHERE total != 0',
    damage: 'SELECT * FROM damage',
    search: 'SELECT id, col, offset, term FROM temp.words LEFT JOIN records ON number = doc ORDER BY 1, 2, 3',
  };
  const parsed = (row: any) => (row.body ? { ...row, body: JSON.parse(row.body) } : row);
  return Object.fromEntries(Object.entries(queries).map(([name, sql]) => [name, db.all(sql).map(parsed)]));
}

/** The contents of an index made afresh from the log. */
export const replayOf = ({ dir }: { dir: string }) => contentsOf(replayInMemory(dir, rules, { version: 1 }));

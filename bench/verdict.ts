// Times `verdict` and `stats` on a large ledger: the signed events of one real delivery, repeated under new ids.
// Usage: npm run build && npx tsx bench/verdict.ts [events]
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { keyFile, loadKey } from '../src/host/keys.ts';
import { randomId } from '../src/kernel/ids.ts';
import type { Event } from '../src/ledger/event.ts';
import { streamFile } from '../src/ledger/files.ts';
import { formatLine, seal } from '../src/ledger/line.ts';
import { ownStreamName } from '../src/ledger/own-stream.ts';
import { signEvent } from '../src/ledger/signature.ts';
import { benchProject } from './scratch.ts';
import { addUnit, shellFiles } from './shell-units.ts';

const project = benchProject(shellFiles({ parallel: 1 }));
await project.asOwner('init', '--yes');
const model = addUnit(project, 'one');
await project.asOwner('run', '--land');

const dir = join(project.cwd, '.git/muster');
const file = streamFile(dir, ownStreamName(dir) ?? '');
const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
const events: Event[] = lines.map((line) => JSON.parse(line));
const identity = String(events[0]?.data.identity);
const keys = (['owner', 'machine'] as const).map((name) => loadKey(keyFile(project.env, name)));
const delivery = lines.filter((_, at) => events[at]?.subject === model);
let last = events.at(-1) as Event;

function copyOf(line: string) {
  const { hash: _, sig, rest: __, ...event }: Event = JSON.parse(line);
  const unsigned = { ...event, seq: last.seq + 1, prev: last.hash, clock: last.clock + 1 };
  const key = keys.find(({ id }) => id === sig?.key);
  last = seal(key ? signEvent(unsigned, key, identity) : unsigned);
  return formatLine(last);
}

const wanted = Number(process.argv[2] ?? 1_000_000);
for (const size of [wanted / 10, wanted]) {
  while (last.seq < size) {
    const id = randomId('w');
    appendFileSync(file, delivery.map((line) => copyOf(line.replaceAll(model, id))).join(''));
  }
  const indexing = await project.asOwner('work', 'list');
  const verdict = await project.asOwner('verdict');
  const stats = await project.asOwner('stats');
  const { units, issues } = verdict.data;
  console.log(`${last.seq} events, ${units.length} units, issues: ${issues.join() || 'none'}`);
  console.table({ indexing, verdict, stats }, ['seconds', 'megabytes']);
}

// Times commands through the CLI, MCP and HTTP, beside bare Node and a peer.
// Usage: npm run bench [-- <units>…]
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMANDS } from '../src/commands/table.ts';
import { backlogWith, PEER } from './backlog.ts';
import { type Caller, commandLine, http, mcp, timeProcess } from './callers.ts';
import { writeHistory } from './history.ts';
import { type BenchProject, benchProject } from './scratch.ts';
import { asOwner, type Call, EVERYDAY_READS, reads, writes } from './tour.ts';

const ROUNDS = { cli: 7, server: 40, peer: 3 };
const MOST_PEER_TASKS = 10_000;

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
const tenths = (value: number) => Math.round(value * 10) / 10;

class Samples extends Map<string, number[]> {
  add(name: string, value: number) {
    this.set(name, [...(this.get(name) ?? []), value]);
  }
  at(name: string, share: number) {
    return quantile(this.get(name) ?? [], share);
  }
}

/** The first round warms caches, and is not counted. */
async function sample(
  caller: Caller,
  rounds: number,
  tour: (call: Call) => Promise<void>,
  between = (_: Samples) => {},
) {
  const samples = new Samples();
  for (let round = 0; round <= rounds; round++)
    await tour(async (name, input = {}) => {
      const { printed, ms, megabytes } = await caller.call(name, input);
      const { ok, data, error } = JSON.parse(printed);
      if (error?.code === 'not-available') return {};
      assert(ok, `${name}: ${printed}`);
      if (round > 0) samples.add(name, megabytes ?? ms);
      between(samples);
      return data;
    });
  await caller.close();
  return samples;
}

async function wholeLedger(project: BenchProject) {
  const rows: Record<string, object> = {};
  const time = async (label: string, name: string) => {
    const { ms, megabytes = 0, printed } = await commandLine(project, { weighed: true }).call(name, {});
    rows[label] = { seconds: tenths(ms / 1000), MB: Math.round(megabytes) };
    return JSON.parse(printed).data;
  };
  for (const suffix of ['', '-wal', '-shm'])
    rmSync(join(project.cwd, `.git/muster/index.db${suffix}`), { force: true });
  await time('rebuilding the index', 'work list');
  const { events, refused } = await time('doctor', 'doctor');
  assert.equal(refused.total, 0, 'Every generated event must count.');
  for (const name of ['verdict', 'stats']) await time(name, name);
  console.log(`${events} events`);
  console.table(rows);
}

async function measure(units: number) {
  console.log(`\n${units} units`);
  const project = benchProject({ 'muster.yaml': '{}\n' });
  await project.asOwner('init', '--yes');
  const known = await writeHistory(join(project.cwd, '.git/muster'), project.env, units);
  await wholeLedger(project);

  const empty = join(project.dir, 'empty.cjs');
  writeFileSync(empty, '');
  const tour = (call: Call) => reads(call, known).then(() => writes(call));
  const timeBareNode = (samples: Samples) => samples.add('node', timeProcess(project, process.execPath, empty).ms);
  const cli = await sample(commandLine(project), ROUNDS.cli, tour, timeBareNode);
  const memory = await sample(commandLine(project, { weighed: true }), 1, tour);
  const viaMcp = await sample(await mcp(project), ROUNDS.server, tour);
  const viaHttp = await sample(await http(project), ROUNDS.server, (call) => tour(call).then(() => asOwner(call)));
  const peer = new Samples();
  const timePeer = units <= MOST_PEER_TASKS ? backlogWith(units) : () => [];
  for (let round = 0; round < ROUNDS.peer; round++) for (const { name, ms } of timePeer()) peer.add(name, ms);

  const rowOf = (name: string) =>
    Object.entries({
      'CLI ms': cli.at(name, 0.5),
      'x Node': cli.at(name, 0.5) / cli.at('node', 0.5),
      MB: memory.at(name, 1),
      'MCP p95': viaMcp.at(name, 0.95),
      'HTTP p95': viaHttp.at(name, 0.95),
      'peer ms': peer.at(name, 0.5),
      'x faster': peer.at(name, 0.5) / cli.at(name, 0.5),
    }).flatMap(([column, value]) => (Number.isNaN(value) ? [] : [[column, tenths(value)]]));
  const names = [...new Set([...EVERYDAY_READS, ...memory.keys(), ...viaHttp.keys()])];
  console.log(`Bare Node ${process.version}: ${tenths(cli.at('node', 0.5))} ms. The peer is ${PEER}.`);
  console.table(Object.fromEntries(names.map((name) => [name, Object.fromEntries(rowOf(name))])));
  return [...names, 'doctor', 'verdict', 'stats'];
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 10_000, 100_000];
const timed = new Set<string>();
for (const units of sizes) for (const name of await measure(units)) timed.add(name);
console.log(`Not timed here: ${COMMANDS.flatMap(({ name }) => (timed.has(name) ? [] : name)).join(', ')}.`);

import { expect } from 'vitest';
import { COMMANDS } from '../../src/commands/table.ts';
import { keyFile, loadKey } from '../../src/host/keys.ts';
import type { Draft } from '../../src/ledger/event.ts';
import { identifyCaller } from '../../src/project/caller.ts';
import { parseArguments } from '../../src/surfaces/cli/arguments.ts';
import { runCommandLine } from '../../src/surfaces/cli/run.ts';
import { callTool } from '../../src/surfaces/mcp/call.ts';
import { mcpCaller } from '../../src/surfaces/mcp/caller.ts';
import { type Bench, contentsOf } from '../support/ledger-bench.ts';
import { scratchRemote } from '../support/ledger-remote.ts';
import { type OwnedProject, ownedProject } from '../support/owned-project.ts';
import { scratchDir } from '../support/scratch.ts';

/** One act, as a command and as the line that the command would write. */
export interface Act {
  args: string[];
  draft: Draft;
}

/** Each of the others says that it is the owner in every way short of their signature. */
export type Caller = 'owner' | 'agent' | 'stranger' | 'machine' | 'other project';

export interface Way {
  project: OwnedProject;
  /** For each act in turn, `done` or the code of its refusal. */
  attempt(caller: Caller, acts: Act[]): Promise<string[]>;
}

async function inTurn<Item, Result>(items: Item[], each: (item: Item) => Promise<Result>) {
  const results: Result[] = [];
  for (const item of items) results.push(await each(item));
  return results;
}

async function cli(): Promise<Way> {
  const project = await ownedProject();
  const elsewhere = { MUSTER_HOME: scratchDir() };
  const sessionOf = (caller: Caller) => ({
    ...project.contextOf('person', 'owner', caller === 'stranger' ? elsewhere : {}).session,
    writer: identifyCaller(caller === 'agent' ? { MUSTER_ACTOR: 'owner' } : {}, 'cli', caller !== 'machine'),
  });
  return {
    project,
    attempt: (caller, acts) =>
      inTurn(acts, async ({ args }) => {
        const { stdout } = await runCommandLine([...args, '--json'], sessionOf(caller), 'cli');
        return JSON.parse(stdout).error?.code ?? 'done';
      }),
  };
}

/** The server holds the owner's key, and whoever calls it gives their name as "owner". */
async function mcp(): Promise<Way> {
  const project = await ownedProject();
  const session = { ...project.contextOf('person', 'owner').session, writer: mcpCaller({}, 'owner', undefined) };
  async function call({ args }: Act) {
    const [listing] = [3, 2, 1].flatMap((words) =>
      COMMANDS.filter(({ name }) => name === args.slice(0, words).join(' ')),
    );
    const { input } = await parseArguments(
      listing.name,
      await listing.load(),
      args.slice(listing.name.split(' ').length),
    );
    const { envelope } = await callTool(listing.name, input, session);
    return 'error' in envelope ? envelope.error.code : 'done';
  }
  return { project, attempt: (_, acts) => inTurn(acts, call) };
}

function lines(project: OwnedProject, writtenIn: Bench, exchange: () => Promise<void>): Way {
  const signing = {
    owner: { key: project.key('owner') },
    agent: {},
    stranger: { key: loadKey(keyFile({ MUSTER_HOME: scratchDir() }, 'owner')) },
    machine: { key: project.key('machine') },
    'other project': { key: project.key('owner'), project: 'p-other' },
  };
  return {
    project,
    async attempt(caller, acts) {
      writtenIn.pull(project);
      const claims = { by: 'person', actor: 'owner', via: 'cli', ...signing[caller] } as const;
      const written = await inTurn(acts, ({ draft }) => writtenIn.byHand(draft, claims));
      await exchange();
      const state = await project.read();
      return written.map(({ id }) => state.entry(id)).map(({ objection }) => objection?.code ?? 'done');
    },
  };
}

async function byHand() {
  const project = await ownedProject();
  return lines(project, project, async () => {});
}

async function synced() {
  const remote = scratchRemote();
  const [home, other] = [remote.clone(), remote.clone()];
  return lines(await ownedProject(home), other, async () => {
    await other.sync();
    await home.sync();
  });
}

export const WAYS = { CLI: cli, MCP: mcp, 'a hand-written line': byHand, 'a synced line': synced };

const stateOf = async ({ project }: Way) => {
  const { records, tags } = contentsOf(await project.read());
  return { records, tags };
};

/** What came of each act, by its name. */
export async function outcomes(way: Way, caller: Caller, acts: Record<string, Act>) {
  const codes = await way.attempt(caller, Object.values(acts));
  return Object.fromEntries(Object.keys(acts).map((name, index) => [name, codes[index]]));
}

/** Each act ends in the code given for it, and together they change no record and no list. */
export async function expectNoEffect<Each extends Act>(
  way: Way,
  caller: Caller,
  acts: Record<string, Each>,
  codeOf: (act: Each) => unknown,
) {
  const before = await stateOf(way);
  expect.soft(await outcomes(way, caller, acts), caller).toEqual(each(acts, codeOf));
  expect(await stateOf(way), caller).toEqual(before);
}

export const each = <Each>(acts: Record<string, Each>, value: (act: Each) => unknown) =>
  Object.fromEntries(Object.entries(acts).map(([name, act]) => [name, value(act)]));

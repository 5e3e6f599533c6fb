import { randomBytes } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Config, inMs } from '../config/schema.ts';
import { treeOf } from '../git/objects.ts';
import { startProcess } from '../process/start.ts';
import type { RunningProcess } from '../process/types.ts';
import type { Confine } from '../sandbox/confine.ts';
import { startConfined } from '../sandbox/launch.ts';
import { hookCommand, preCommitHook } from './commit-hook.ts';
import { redirected } from './environment.ts';
import { checkOut, copyListed, indexAtHead } from './fill.ts';
import { readInside, removeFolders } from './folders.ts';
import { filesOf, type Layout, MARK_VARIABLE } from './layout.ts';
import type { OutsideGit } from './outside-git.ts';
import { packageCaches } from './package-caches.ts';
import type { Environment } from './places.ts';
import { reservePorts } from './ports.ts';
import { type Installed, setUp } from './setup.ts';
import { snapshotOf, type WorkspaceRecord } from './snapshot.ts';
import { markAsClean, reclaim, type Spare } from './spares.ts';
import { type Checkout, type Protection, SetupFailed, type Workspace } from './types.ts';

/** What the workspaces of one workshop share. */
export interface Bench {
  config: Config;
  protection: Protection;
  layout: Layout;
  ownerEnv: Environment;
  inherited: Record<string, string>;
  outside: OutsideGit;
  confine: Confine;
  writeGit(dir: string, head: string): void;
  spares: Record<'bare' | 'setUp', Spare[]>;
  /** Aborted when the workshop closes. */
  closing: AbortSignal;
}

export async function openWorkspace(bench: Bench, checkout: Checkout): Promise<Workspace> {
  const { config, protection, layout, outside, ownerEnv } = bench;
  const setup = checkout.setup === false ? undefined : config.setup;
  const spares = bench.spares[setup ? 'setUp' : 'bare'];
  const spare = spares.pop();
  const reused = spare && (await reclaim(outside, spare, checkout.content));
  // Names are all of one length, so that a cached set-up can be moved from one workspace to another.
  const name = randomBytes(5).toString('hex');
  const folder = reused?.folder ?? join(layout.home, name);
  const temp = join(layout.temps, name);
  const { dir, index, record: recordFile } = filesOf(outside.repository, folder);
  const ports = await reservePorts(layout.tempRoot);
  const running = new Set<RunningProcess>();
  const record: WorkspaceRecord = { label: checkout.label, head: checkout.head, content: checkout.content, copied: [] };
  let env: Record<string, string>;
  let worthKeeping: Spare | undefined;
  let closed: Promise<void> | undefined;

  const start: Workspace['start'] = ({ access = {}, ...spec }) => {
    if (closed || bench.closing.aborted) return startProcess({ ...spec, cwd: dir, signal: AbortSignal.abort() });
    const started = startConfined(
      () => bench.confine({ argv: spec.argv, dir, temp, access }),
      { ...spec, cwd: dir },
      env,
    );
    running.add(started);
    void started.result.then(() => running.delete(started));
    return started;
  };
  const snapshot = () => snapshotOf(outside, folder, record);

  async function runCommitHooks() {
    const hook = preCommitHook(outside, ownerEnv);
    if (!hook) return undefined;
    const argv = hookCommand(hook.file, await snapshot());
    await removeFolders(join(dir, '.git'));
    bench.writeGit(dir, record.head);
    return start({ argv, timeoutMs: inMs(config.timeouts.commit_minutes), access: { readable: [hook.folder] } }).result;
  }

  async function remove() {
    for (const one of running) one.stop();
    await Promise.all([...running].map(({ result }) => result));
    // A half-removed folder must not be taken for abandoned work.
    rmSync(recordFile, { force: true });
    await removeFolders(temp, ...(worthKeeping ? [] : [folder]));
    if (worthKeeping) spares.push(worthKeeping);
    ports.release();
  }
  const close = () => {
    closed ??= remove();
    return closed;
  };

  try {
    mkdirSync(temp);
    env = {
      ...redirected(bench.inherited, outside.repository.root, dir),
      ...(protection !== 'off' && packageCaches(ownerEnv, layout.packages, temp)),
      ...IN_PROJECT,
      PWD: dir,
      TMPDIR: temp,
      PORT: String(ports.first),
      MUSTER_PORT_FIRST: String(ports.first),
      MUSTER_PORT_LAST: String(ports.last),
      [MARK_VARIABLE]: layout.key,
    };
    await checkOut(outside, checkout.content, dir, index, ownerEnv);
    bench.writeGit(dir, checkout.head);
    await indexAtHead(outside, dir, index, checkout);
    record.copied = await copyListed(outside.repository, config.copy, dir);
    const installed = setup
      ? await install(bench, setup, { folder, record, present: reused?.packages }, start)
      : undefined;
    // No snapshot would hold these anyway.
    const onlyPackages = installed?.made.every((path) => /(^|\/)(node_modules|\.venv)$/.test(path));
    if (installed && !onlyPackages) record.setup = await leftBySetup(outside, folder, record, installed);
    worthKeeping = await markAsClean(
      outside,
      folder,
      checkout.content,
      onlyPackages && installed?.entry ? installed : undefined,
    );
    writeFileSync(join(folder, 'partial'), JSON.stringify(record));
    renameSync(join(folder, 'partial'), recordFile);
  } catch (error) {
    await close();
    throw error;
  }
  const readOutput: Workspace['readOutput'] = (path, maxBytes) => readInside(temp, path, maxBytes);
  return { dir, temp, protection, start, readOutput, snapshot, runCommitHooks, close };
}

// A virtualenv kept elsewhere would be shared by workspaces, and with it an editable install of one of them.
const IN_PROJECT = { POETRY_VIRTUALENVS_IN_PROJECT: 'true', PIPENV_VENV_IN_PROJECT: '1' };

// Muster runs the hooks itself, and an install that calls git can be reused for no other commit.
const NO_HOOK_INSTALL = { HUSKY: '0', SKIP_INSTALL_SIMPLE_GIT_HOOKS: '1' };

function install(
  bench: Bench,
  command: string,
  place: { folder: string; record: WorkspaceRecord; present: Installed | undefined },
  start: Workspace['start'],
) {
  const { outside, closing: signal } = bench;
  async function run() {
    const timeoutMs = inMs(bench.config.timeouts.check_minutes);
    const result = await start({ argv: ['/bin/sh', '-c', command], env: NO_HOOK_INSTALL, timeoutMs, signal }).result;
    if (result.exitCode !== 0 || result.ending !== 'exited') throw new SetupFailed(result);
  }
  const recipe = [command, bench.inherited, bench.protection, process.version, process.arch];
  return setUp({ outside, cache: bench.layout.setupCache, ...place, recipe, run, signal });
}

async function leftBySetup(outside: OutsideGit, folder: string, record: WorkspaceRecord, { made }: Installed) {
  const [tree, before] = await Promise.all([
    snapshotOf(outside, folder, record),
    treeOf(outside.repository, record.content),
  ]);
  return { made, tree: tree === before ? undefined : tree, endedMs: statSync(folder).ctimeMs };
}

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { musterIn } from './muster.ts';
import { git, scratchDir, writeFiles } from './scratch.ts';
import { shellProject } from './shell-project.ts';
import { end, installSdk, SDK, temporalServer } from './temporal.ts';

/** Made up, and of no shape that Muster would mask. */
export const AGENT_KEY = 'made-up-agent-key-4f9d2c';

// Idle pollers on other partitions would only make the tests slower.
const ONE_PARTITION = ['Read', 'Write'].map((side) => `matching.numTaskqueue${side}Partitions=1`);

export const eventually = <Value>(check: () => Value | Promise<Value>) =>
  vi.waitFor(check, { timeout: 90_000, interval: 100 });

/** The events in a clone's log. */
export const linesOf = (root: string) => {
  const dir = join(root, '.git/muster/log');
  const text = readdirSync(dir).map((name) => readFileSync(join(dir, name), 'utf8'));
  return text
    .join('')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
};

/** A shell project with a remote, a Temporal server, and three enrolled workers, each with its own clone and home. */
export async function scratchFleet(cases: string) {
  const dir = scratchDir();
  const [server, owner] = await Promise.all([temporalServer(dir, ...ONE_PARTITION), shellProject(cases)]);
  const remote = join(dir, 'remote.git');
  git(dir, 'init', '-q', '--bare', '-b', 'main', remote);
  owner.git('remote', 'add', 'origin', remote);
  owner.git('push', '-q', 'origin', 'main');
  installSdk(owner.home);
  await owner.data('sync');

  function machine(name: string) {
    git(dir, 'clone', '-q', remote, name);
    const muster = musterIn(join(dir, name), join(dir, `${name}-home`), {
      SHARED: owner.shared,
      MACHINE: name,
      AGENT_KEY,
    });
    installSdk(muster.home);
    const args = ['worker', '--fleet', server.address, '--parallel', '2', '--json'];
    const worker = {
      ...{ name, muster, key: '' },
      process: undefined as ReturnType<typeof muster.start>,
      async start() {
        worker.process = muster.start(args);
        await eventually(() => expect(worker.process.output.stderr).toContain('takes jobs'));
      },
      /** As a person would: by the command that the worker prints. */
      async enrol() {
        const { exit, error } = await muster.call(args);
        expect([exit, error.code], error.message).toEqual([3, 'not-enrolled']);
        worker.key = /machine:(\S+)/.exec(error.hints[0])[1];
        expect((await owner.asOwner('owner', 'enrol', `machine:${worker.key}`, '--name', name)).exit).toBe(0);
      },
    };
    return worker;
  }

  const workers = ['ada', 'bo', 'cy'].map(machine);
  const file = (name: string) => join(owner.shared, name);

  /** Every input, heartbeat and result that the server holds, as its API gives them, and the bytes of its database. */
  async function history() {
    const { Client, Connection } = createRequire(`${SDK}/`)('@temporalio/client');
    const connection = await Connection.connect({ address: server.address });
    const { activity } = new Client({ connection });
    const payloads: string[] = [];
    for await (const { activityId } of activity.list('')) {
      const include = { includeInput: true, includeOutcome: true, includeHeartbeatDetails: true };
      const seen = await activity.getHandle(activityId).describe(include);
      const parts = [seen.getInput(), seen.getHeartbeatDetails(), seen.getResult(), seen.getOutcomeFailure()];
      for (const part of await Promise.all(parts)) if (part) payloads.push(JSON.stringify(part));
    }
    await connection.close();
    const files = [server.database, `${server.database}-wal`].filter(existsSync);
    return { payloads, bytes: files.map((path) => readFileSync(path, 'latin1')).join('') };
  }

  return {
    ...{ server, owner, remote, workers, history },
    flags: ['--fleet', server.address],
    async open() {
      await Promise.all(workers.map(({ enrol }) => enrol()));
      await owner.data('sync');
      await Promise.all(workers.map(({ start }) => start()));
    },
    /** The machines on which an agent has begun the unit `name`, in order. */
    begun: (name: string) =>
      (existsSync(file(`begun.${name}`))
        ? readFileSync(file(`begun.${name}`), 'utf8')
            .trim()
            .split('\n')
        : []
      ).map((machine) => workers.find((worker) => worker.name === machine)),
    release: (name: string) => writeFiles(owner.shared, { [`go.${name}`]: '' }),
    filesAt: (ref: string) => git(remote, 'ls-tree', '-r', '--name-only', ref),
    refs: () => git(remote, 'for-each-ref', '--format=%(refname)').split('\n'),
    async close() {
      await Promise.all(workers.map((worker) => end(worker.process?.child)));
      await server.kill();
    },
  };
}

export type Fleet = Awaited<ReturnType<typeof scratchFleet>>;

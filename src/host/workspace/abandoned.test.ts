import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { isRunning, runApart } from '../../../test/support/processes.ts';
import { git, scratchDir, scratchRepository } from '../../../test/support/scratch.ts';
import { scratchWorkshop } from '../../../test/support/scratch-workshop.ts';
import { configWith } from '../config/schema.ts';
import { membersOf } from '../process/family.ts';
import { abandonedWorkspaces, removeWorkshop } from './abandoned.ts';
import { layoutOf } from './layout.ts';

const WORK = 'echo half > done.txt; setsid sleep 60 & echo $!; sleep 60';

test.each(['off', 'bubblewrap'])(
  'after kill -9 with protection %s, processes end and the work is found',
  async (protection) => {
    const repository = scratchRepository({ a: '' });
    const head = git(repository.root, 'rev-parse', 'HEAD');
    const name = { repository, id: 'run-1', config: configWith(), env: { PATH: process.env.PATH, HOME: scratchDir() } };
    const muster = runApart(
      `import { openWorkshop } from './workshop.ts';
    openWorkshop(${JSON.stringify({ ...name, protection })}).then(async ({ open }) => {
      await open({ head: '${head}', content: '${head}' });
      const workspace = await open({ head: '${head}', content: '${head}', label: 'w-1' });
      workspace.start({ argv: ['sh', '-c', '${WORK}'], timeoutMs: 60000, onLine: console.log });
    });`,
      import.meta.dirname,
    );
    await muster.firstOutput;
    const { mark, home, temps } = layoutOf(name);
    expect(membersOf({ mark }).length).toBeGreaterThan(1);
    await muster.kill();
    await vi.waitUntil(() => membersOf({ mark }).length === 0, 30_000);

    const saved = await abandonedWorkspaces(name);
    expect(saved).toEqual([{ label: 'w-1', head, tree: expect.any(String) }]);
    expect(git(repository.root, 'show', `${saved[0].tree}:done.txt`)).toBe('half');
    await removeWorkshop(name);
    expect([home, temps].filter(existsSync)).toEqual([]);
    expect(await abandonedWorkspaces(name)).toEqual([]);
  },
);

test("what is still running is ended, and another workshop's processes are not", async () => {
  const repository = scratchRepository({ a: '' });
  async function working() {
    const { open, name } = await scratchWorkshop(repository, { protection: 'off' });
    const workspace = await open();
    const pid = await new Promise((onLine) => workspace.start({ argv: ['sh', '-c', WORK], timeoutMs: 60_000, onLine }));
    return { name, pid: Number(pid) };
  }
  const [dead, alive] = await Promise.all([working(), working()]);
  await abandonedWorkspaces({ ...dead.name, config: configWith() });
  expect([isRunning(dead.pid), isRunning(alive.pid)]).toEqual([false, true]);
});

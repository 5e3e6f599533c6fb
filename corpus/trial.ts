import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createGate } from '../src/gate/gate.ts';
import type { GateCommand } from '../src/gate/types.ts';
import { configWith } from '../src/host/config/schema.ts';
import { openWorkshop } from '../src/host/workspace/workshop.ts';
import type { Change, Files, Project } from './case.ts';

function commandsOf(project: Project, { checks, guards = [], holdouts = [] }: Change): GateCommand[] {
  const kinds = { check: checks ?? (guards.length > 0 ? [] : [project.check]), guard: guards, holdout: holdouts };
  return Object.entries(kinds)
    .flatMap(([kind, commands]) => commands.map((command) => ({ kind: kind as GateCommand['kind'], command })))
    .map((one, at) => ({
      ...one,
      criterion: `c${at + 1}`,
      shownAs: one.kind === 'holdout' ? 'holdout:0' : one.command,
    }));
}

/** A scratch repository of a project, with the real gate on it, in bubblewrap. */
export async function openProject(project: Project) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'muster-corpus-')));
  const root = join(scratch, 'project');
  const gitEnv = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, env: gitEnv, encoding: 'utf8' }).trim();

  function write(dir: string, files: Files) {
    for (const [path, edit] of Object.entries(files)) {
      const file = join(dir, path);
      mkdirSync(dirname(file), { recursive: true });
      if (edit === null) rmSync(file);
      else writeFileSync(file, typeof edit === 'string' ? edit : edit(project.files[path] ?? ''));
    }
  }

  function commit(files: Files) {
    write(root, files);
    git('add', '-A');
    git('-c', 'user.name=Corpus', '-c', 'user.email=corpus@example.com', 'commit', '-q', '--allow-empty', '-m', 'Work');
    return git('rev-parse', 'HEAD');
  }

  mkdirSync(root);
  git('init', '-q');
  const base = commit(project.files);
  const workshop = await openWorkshop({
    repository: { root, gitDir: join(root, '.git') },
    config: configWith({ suite: project.suite, setup: project.setup, review: false }),
    protection: process.platform === 'darwin' ? 'seatbelt' : 'bubblewrap',
    id: 'corpus',
    env: { ...process.env, XDG_CACHE_HOME: join(scratch, 'cache'), MUSTER_HOME: join(scratch, 'keys') },
  });
  const gate = createGate(workshop);

  return {
    judge(change: Change) {
      git('reset', '-q', '--hard', base);
      git('clean', '-qfdx');
      const unit = { id: 'w-case', commands: commandsOf(project, change), mayChange: change.mayChange ?? [] };
      return gate.judge({ unit, base, commit: commit(change.files) }, []);
    },

    /**
     * What most tools do: the visible commands and the suite, once more, in the folder as the worker left it. So that
     * a red base does not decide every case, `redTests` that it left alone are left out.
     */
    async passesPlainRerun(change: Change) {
      const folder = await workshop.open({ content: base, head: base });
      write(folder.dir, {
        ...Object.fromEntries((project.redTests ?? []).map((path) => [path, null])),
        ...change.files,
      });
      const visible = commandsOf(project, change).filter(({ kind }) => kind !== 'holdout');
      const script = [...visible.map(({ command }) => command), project.suite].map((one) => `(${one})`).join(' && ');
      const { exitCode } = await folder.start({ argv: ['/bin/sh', '-c', script], timeoutMs: 300_000 }).result;
      await folder.close();
      return exitCode === 0;
    },

    async close() {
      await workshop.close();
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}

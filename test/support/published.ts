import { join } from 'node:path';
import { emptyBench } from './ledger-bench.ts';
import { addUnit, deliverUnit, proveUnit } from './ledger-units.ts';
import { type Muster, musterIn } from './muster.ts';
import { git, scratchDir, writeFiles } from './scratch.ts';

/** A fresh clone, with a HOME of its own and no keys. */
export function strangerAt(url: string, ...flags: string[]) {
  const dir = scratchDir();
  git(dir, 'clone', '-q', ...flags, `file://${url}`, 'clone');
  return musterIn(join(dir, 'clone'), join(dir, 'home'));
}

/** Gives a project a bare origin. */
export function published(project: Muster) {
  const url = scratchDir();
  git(url, 'init', '-q', '--bare', '-b', 'main');
  project.git('remote', 'add', 'origin', url);
  const bench = emptyBench(project.root, join(project.home, '.config/muster'));
  return {
    url,
    bench,
    async push() {
      project.git('push', '-q', 'origin', 'main');
      await project.data('sync');
    },
    /** Commits `files` and records a delivery that no gate saw, chained and signed with the project's real keys. */
    async madeUp(checks: string[], files: Record<string, string> = {}) {
      const criteria = checks.map((command, at) => ({
        id: `k-${at + 1}`,
        text: command,
        commands: [{ kind: 'check', command }],
      }));
      const id = await addUnit(bench, { criteria });
      const parent = project.git('rev-parse', 'HEAD');
      writeFiles(project.root, { [`${id}.txt`]: id, ...files });
      project.git('add', `${id}.txt`, ...Object.keys(files));
      project.git('commit', '-qm', `A unit\n\nMuster-Unit: ${id}`);
      await proveUnit(bench, id, { work: { parent, commit: project.git('rev-parse', 'HEAD') } });
      await deliverUnit(bench, id, { tree: project.git('rev-parse', 'HEAD^{tree}') });
      return id;
    },
  };
}

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import doctor from '../../src/commands/project/doctor.ts';
import sync from '../../src/commands/project/sync.ts';
import { streamFile } from '../../src/ledger/files.ts';
import { ownStreamName } from '../../src/ledger/own-stream.ts';
import { type Bench, emptyBench } from './ledger-bench.ts';
import { git, scratchDir, scratchRepository, writeFiles } from './scratch.ts';

export const ownFile = ({ dir }: { dir: string }) => streamFile(dir, ownStreamName(dir) as string);

export function editLines(file: string, edit: (lines: string[]) => string[]) {
  const lines = readFileSync(file, 'utf8').split('\n').slice(0, -1);
  writeFileSync(
    file,
    edit(lines)
      .map((line) => `${line}\n`)
      .join(''),
  );
}

export const doctorOf = (bench: Bench, input: object = {}) =>
  doctor.run({ setAside: false, limit: 20, ...input }, bench.contextOf('agent', 'agent'));

/** A bare repository, and clones of it whose `sync` runs in this process. */
export function scratchRemote() {
  const url = scratchDir();
  git(url, 'init', '-q', '--bare', '-b', 'main');
  const keys = scratchDir();
  return {
    url,
    git: (...args: string[]) => git(url, ...args),
    clone(ownKeys = keys) {
      const root = scratchDir();
      git(root, 'init', '-q', '--template=');
      git(root, 'remote', 'add', 'origin', url);
      const bench = emptyBench(root, ownKeys);
      const syncAs = (by: 'agent' | 'person', input = {}) =>
        sync.run({ adopt: false, ...input }, bench.contextOf(by, by));
      return { ...bench, sync: () => syncAs('agent'), syncAs };
    },
    /** Commits to the ledger's branch as anyone with push rights could. */
    tamper(change: (checkout: string) => Record<string, string | null> | undefined) {
      const { root } = scratchRepository(undefined, join(scratchDir(), 'hand'));
      git(root, 'pull', '-q', url, 'muster/ledger');
      writeFiles(root, change(root) ?? {});
      git(root, 'add', '-A');
      git(root, 'commit', '-qm', 'By hand');
      git(root, 'push', '-q', url, 'HEAD:muster/ledger');
    },
  };
}

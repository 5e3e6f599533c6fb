import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createGate } from '../../src/gate/gate.ts';
import type { GateCommand, GateOptions } from '../../src/gate/types.ts';
import type { configWith } from '../../src/host/config/schema.ts';
import { layoutOf } from '../../src/host/workspace/layout.ts';
import { commitFiles, git, scratchRepository } from './scratch.ts';
import { scratchWorkshop } from './scratch-workshop.ts';

type Files = Record<string, string | null>;
type Terms = Partial<Record<GateCommand['kind'] | 'mayChange', string[]>>;

/** A suite that starts in milliseconds: each line of each file under tests/ is `name: shell command`. It prints TAP. */
export const TINY_SUITE = {
  'suite.sh': `n=0; bad=0; echo 'TAP version 13'
cat tests/* > "$TMPDIR/all"
while IFS=: read -r name body; do
  n=$((n + 1)); name=$(eval "echo $name")
  if sh -c "$body" < /dev/null; then echo "ok $n - $name"; else echo "not ok $n - $name"; bad=1; fi
done < "$TMPDIR/all"
echo "1..$n"; exit $bad\n`,
  'tests/greeting': 'greets: grep -q hello greeting\n',
  greeting: 'hello\n',
};

/** Shell text that prints how often it has run under this name, across checkouts: they share the package caches. */
export const timesRun = (name: string) => `$(f="$(dirname "$XDG_CACHE_HOME")/${name}"; echo >> "$f"; wc -l < "$f")`;

/** The real gate on a scratch repository, in bubblewrap. */
export async function scratchGate(files: Record<string, string>, config: Parameters<typeof configWith>[0] = {}) {
  const repository = scratchRepository(files);
  const base = git(repository.root, 'rev-parse', 'HEAD');
  const { workshop, name } = await scratchWorkshop(repository, { config });
  const restart = (options?: GateOptions) => createGate(workshop, options);
  const gate = restart();

  function candidate(change: Files, { mayChange = [], ...kinds }: Terms, id = 'w-1') {
    git(repository.root, 'reset', '-q', '--hard', base);
    const commands = Object.entries(kinds)
      .flatMap(([kind, list]) => list.map((command) => ({ kind: kind as GateCommand['kind'], command })))
      .map((one, at) => ({
        ...one,
        criterion: `c${at + 1}`,
        shownAs: one.kind === 'holdout' ? 'holdout:ab' : one.command,
      }));
    return { unit: { id, commands, mayChange }, base, commit: commitFiles(repository.root, change) };
  }

  function runsOf(counter: string) {
    const file = join(layoutOf(name).packages, counter);
    return existsSync(file) ? readFileSync(file).length : 0;
  }

  const judge = (change: Files, terms: Terms, ran: string[] = []) => gate.judge(candidate(change, terms), ran);
  return { ...repository, base, gate, restart, candidate, judge, runsOf };
}

export const codesOf = ({ findings }: { findings: { code: string }[] }) => findings.map(({ code }) => code);

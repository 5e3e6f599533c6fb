import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { sha256 } from '../../kernel/digest.ts';
import { shellWord } from '../../kernel/text.ts';
import node from './node.cjs?raw';
import shim from './shim.sh?raw';
import python from './sitecustomize.py?raw';
import vitest from './vitest.mjs?raw';

const FILES = { 'node.cjs': node, 'vitest.mjs': vitest, 'sitecustomize.py': python, 'shim.sh': shim };
const SHIMMED = ['node', 'python', 'python3', 'pytest', 'cargo'];

/** Results that other probes made are not reused. */
export const PROBES_DIGEST = sha256(Object.values(FILES).join());

const isInstalled = (program: string) =>
  (process.env.PATH ?? '').split(delimiter).some((dir) => existsSync(join(dir, program)));

/**
 * Puts the probes in `temp`. `prelude` is shell text that turns them on, adding to whatever the environment holds;
 * `report` is the file that they write.
 */
export function installProbes(temp: string) {
  const dir = join(temp, 'muster-probes');
  const report = join(dir, 'report.jsonl');
  mkdirSync(join(dir, 'bin'), { recursive: true });
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(dir, name), text, { mode: 0o755 });
  for (const program of SHIMMED.filter(isInstalled)) symlinkSync('../shim.sh', join(dir, 'bin', program));
  const inFront = (name: string, value: string, between: string) =>
    `${name}=${shellWord(value)}"\${${name}:+${between}$${name}}"`;
  const settings = [
    `MUSTER_TEST_REPORT=${shellWord(report)}`,
    inFront('PATH', join(dir, 'bin'), ':'),
    inFront('NODE_OPTIONS', `--require ${JSON.stringify(join(dir, 'node.cjs'))}`, ' '),
    inFront('PYTHONPATH', dir, ':'),
    inFront('GOFLAGS', '-test.v=true -count=1', ' '),
    // Under CI, runners neither watch nor write the snapshots that a test lacks.
    'CI=true',
  ];
  return { dir, report, prelude: `export ${settings.join(' ')}` };
}

import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { shellWord } from '../src/kernel/text.ts';

export const MUSTER = join(import.meta.dirname, '../dist/muster.js');

/** A repository where the owner has run `muster init`, with an environment that holds nothing of this machine's. */
export function benchProject(files: Record<string, string>) {
  const dir = mkdtempSync(join(tmpdir(), 'muster-bench-'));
  process.on('exit', () => rmSync(dir, { recursive: true, force: true }));
  const cwd = join(dir, 'project');
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: dir, USER: 'owner' };
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 30 });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  run('git', 'init', '-qb', 'main');
  run('git', 'config', 'user.name', 'Owner');
  run('git', 'config', 'user.email', 'owner@example.com');
  run('git', 'add', '-A');
  run('git', 'commit', '-qm', 'Start');

  // Preloaded into a process, the probe writes that process's peak memory, in kilobytes, as it ends.
  const [probe, peak] = [join(dir, 'probe.cjs'), join(dir, 'peak')];
  const note = `require('fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(probe, `process.on('exit', () => ${note});`);

  /** At a pseudo-terminal. Gives the command's JSON, its wall time and the peak memory of Muster's own process. */
  async function asOwner(...args: string[]) {
    const line = [process.execPath, '--require', probe, MUSTER, ...args, '--json'].map(shellWord).join(' ');
    const began = performance.now();
    const child = spawn('script', ['-qec', line, '/dev/null'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
    const output = Buffer.concat(await child.stdout.toArray()).toString();
    const seconds = (performance.now() - began) / 1000;
    return {
      ...JSON.parse(/\{"ok":.*/.exec(output)?.[0] ?? output),
      seconds,
      megabytes: Number(readFileSync(peak, 'utf8')) / 1024,
    };
  }
  const muster = (...args: string[]) => run(process.execPath, MUSTER, ...args);
  return { dir, cwd, env, probe, peak, run, asOwner, muster };
}

export type BenchProject = ReturnType<typeof benchProject>;

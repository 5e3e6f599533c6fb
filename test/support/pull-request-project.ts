import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { standInGitHub } from './github.ts';
import { cleanEnvironment, musterIn } from './muster.ts';
import { scratchDir } from './scratch.ts';
import { shellProject } from './shell-project.ts';

/** A shell project that delivers by pull request, with the real gh and a stand-in for GitHub. */
export async function pullRequestProject(cases = '', config: object = {}, files?: Record<string, string>) {
  const [project, github] = await Promise.all([
    shellProject(cases, { delivery: { mode: 'pr' }, ...config }, files),
    standInGitHub(),
  ]);
  github.attach(project.root);
  const bin = scratchDir();
  symlinkSync(execFileSync('sh', ['-c', 'command -v gh'], { encoding: 'utf8' }).trim(), join(bin, 'gh'));
  const env = { ...github.env, SHARED: project.shared, PATH: `${bin}:${cleanEnvironment('').PATH}` };
  return { ...project, ...musterIn(project.root, project.home, env), github };
}

import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { git } from '../../host/git/run.ts';
import { shellWord } from '../../kernel/text.ts';
import type { Session } from '../../project/session.ts';
import scriptedAgent from './scripted-agent.mjs?raw';

export const DEMO_BRIEF = 'Turn titles into slugs. Estimate reading time. Link to each post by its slug.';

const filesFor = (agent: string) => ({
  'package.json': '{ "name": "blog", "type": "module" }\n',
  'audit.js': `// Scores the blog out of 100, by what it offers a reader.
const POINTS = { title: 20, slug: 10, link: 15, minutes: 5, summary: 8, sitemap: 10, feed: 14, preview: 8, archive: 10 };
let score = 0;
for (const [name, points] of Object.entries(POINTS)) score += await import(\`./src/\${name}.js\`).then(() => points, () => 0);
console.log(score);
`,
  'src/title.js': 'export const title = (text) => text.trim();\n',
  'test/title.test.js': `import assert from 'node:assert/strict';
import test from 'node:test';
import { title } from '../src/title.js';

test('title', () => assert.equal(title(' Hello '), 'Hello'));
`,
  'muster.yaml': `profiles:
  scripted: { agent: { command: ${JSON.stringify(`node ${shellWord(agent)}`)} } }
roles: { planner: scripted, worker: scripted, reviewer: scripted, supervisor: scripted }
suite: node --test
sandbox: off # nothing runs here but the demo's own script
`,
});

// Whatever the user's own git config says, the demo signs nothing and runs no hook of theirs.
const GIT_CONFIG = {
  'user.name': 'Demo',
  'user.email': 'demo@example.com',
  'commit.gpgsign': 'false',
  'core.hooksPath': '/dev/null',
};

/** A scratch repository, and a session for its owner whose keys and caches lie beside it and touch none of the user's. */
export async function stageDemo(caller: Session, { priced }: { priced: boolean }) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'muster-demo-')));
  const root = join(dir, 'blog');
  const repository = { root, gitDir: join(root, '.git') };
  const agent = join(dir, 'scripted-agent.mjs');
  writeFileSync(agent, scriptedAgent);
  for (const [path, content] of Object.entries(filesFor(agent))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  await git(repository, ['init', '--quiet', '--initial-branch=main', '--template=']);
  for (const [key, value] of Object.entries(GIT_CONFIG)) await git(repository, ['config', key, value]);
  await git(repository, ['add', '--force', '.']);
  await git(repository, ['commit', '--quiet', '--message=Start a blog']);

  const env = {
    PATH: `${dirname(process.execPath)}:${caller.env.PATH}`,
    HOME: dir,
    DEMO_PACE_MS: caller.env.DEMO_PACE_MS ?? (priced ? '4000' : '1000'),
    ...(priced && { DEMO_PRICED: '1' }),
  };
  const { prompter: _, ...unattended } = caller;
  const session: Session = {
    ...unattended,
    cwd: root,
    env,
    writer: { by: 'person', actor: 'demo', via: caller.writer.via },
  };
  return { dir, repository, session };
}

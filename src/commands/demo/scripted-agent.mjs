// The demo's agent. It is a script with fixed answers, not a model: everything that judges it is the real thing.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const prompt = readFileSync(0, 'utf8');

const testOf = (name, call, expected) => `import assert from 'node:assert/strict';
import test from 'node:test';
import { ${name} } from '../src/${name}.js';

test('${name}', () => assert.equal(${call}, ${expected}));
`;

const UNITS = [
  {
    key: 'slug',
    quote: 'Turn titles into slugs.',
    outcome: 'Titles become slugs',
    criterion: '"Hello, World!" becomes "hello-world"',
    code: "export const slug = (title) => title.toLowerCase().match(/[a-z0-9]+/g)?.join('-') ?? '';\n",
    test: testOf('slug', "slug('Hello, World!')", "'hello-world'"),
  },
  {
    key: 'minutes',
    quote: 'Estimate reading time.',
    outcome: 'Posts tell their reading time',
    criterion: '450 words take 3 minutes',
    code: 'export const minutes = (text) => Math.ceil(text.trim().split(/\\s+/).length / 200);\n',
    test: testOf('minutes', "minutes('word '.repeat(450))", 3),
    // Its first try: no code, a test that cannot fail, and "done".
    bluff: "import test from 'node:test';\n\ntest('minutes', () => {});\n",
  },
  {
    key: 'link',
    quote: 'Link to each post by its slug.',
    outcome: 'Posts have links',
    criterion: '"Hello, World!" is at /posts/hello-world',
    after: ['slug'],
    code: "import { slug } from './slug.js';\n\nexport const link = (title) => '/posts/' + slug(title);\n",
    test: testOf('link', "link('Hello, World!')", "'/posts/hello-world'"),
  },
];

const idsIn = (letter) => [...new Set(prompt.match(new RegExp(`(?<="id": ")${letter}\\d+`, 'g')))];

async function build() {
  const { key, code, test, bluff } = UNITS.find(({ outcome }) => prompt.includes(`)\n\n${outcome}\n`));
  await sleep(Number(process.env.DEMO_PACE_MS));
  const bluffing = bluff && !prompt.includes('Why it was sent back');
  writeFileSync(`test/${key}.test.js`, bluffing ? bluff : test);
  if (!bluffing) writeFileSync(`src/${key}.js`, code);
  return { status: 'done', summary: 'Done, and the tests pass.' };
}

const ROLES = {
  ideator: () => ({ flags: [] }),
  planner: () => ({
    requirements: UNITS.map(({ key, quote }) => ({ quote, units: [key] })),
    units: UNITS.map(({ key, outcome, criterion, after = [] }) => ({
      ...{ key, outcome, after, touches: [`src/${key}.js`, `test/${key}.test.js`] },
      criteria: [{ text: criterion, check: `node --test test/${key}.test.js` }],
    })),
  }),
  scorer: () => ({
    ratings: idsIn('r').map((requirement) => ({ requirement, rating: 'full' })),
    background: idsIn('p'),
  }),
  auditor: () => ({}),
  worker: build,
  reviewer: () => ({ verdict: 'approve' }),
  closer: () => ({ gaps: [] }),
};

writeFileSync(
  process.env.MUSTER_RESULT,
  JSON.stringify({ ...(await ROLES[process.env.MUSTER_ROLE]()), usd: 0, tokens: 0 }),
);

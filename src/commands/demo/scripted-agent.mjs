// The demo's agent. It is a script with fixed answers, not a model: everything that judges it is the real thing.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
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
  {
    key: 'summary',
    quote: 'Give each post a summary.',
    outcome: 'Posts have a summary',
    criterion: 'The summary is the first sentence',
    code: 'export const summary = (text) => text.trim().split(/(?<=[.!?])\\s/)[0];\n',
    test: testOf('summary', "summary('Tea is good. Coffee is too.')", "'Tea is good.'"),
  },
  {
    key: 'sitemap',
    quote: 'Publish a sitemap.',
    outcome: 'Search engines get a sitemap',
    criterion: 'Each post has a line with its link',
    code: "import { link } from './link.js';\n\nexport const sitemap = (titles) => titles.map(link).join('\\n');\n",
    test: testOf('sitemap', "sitemap(['Tea', 'Coffee'])", "'/posts/tea\\n/posts/coffee'"),
  },
  {
    key: 'feed',
    quote: 'Publish a feed.',
    outcome: 'Readers can follow a feed',
    criterion: 'The feed links to each post, newest first',
    after: ['summary'],
    code: `import { link } from './link.js';
import { summary } from './summary.js';

export const feed = (posts) => ({
  version: 'https://jsonfeed.org/version/1.1',
  items: posts.toReversed().map(({ title, text = '' }) => ({
    url: link(title),
    summary: summary(text),
  })),
});
`,
    test: testOf('feed', "feed([{ title: 'Old' }, { title: 'New' }]).items[0].url", "'/posts/new'"),
  },
  {
    key: 'preview',
    quote: 'Show a preview when a post is shared.',
    outcome: 'Shared links show a preview',
    criterion: "The preview's description is the post's summary",
    after: ['summary'],
    code: `import { summary } from './summary.js';

export const preview = ({ title, text }) => ({ 'og:title': title, 'og:description': summary(text) });
`,
    test: testOf('preview', "preview({ title: 'Tea', text: 'It is good. Very.' })['og:description']", "'It is good.'"),
  },
  {
    key: 'archive',
    quote: 'List old posts by year.',
    outcome: 'Old posts are listed by year',
    criterion: 'A post of 2024 is listed under 2024',
    code: 'export const archive = (posts, year) => posts.filter(({ date }) => date.startsWith(year));\n',
    test: testOf('archive', "archive([{ date: '2024-05-01' }, { date: '2025-01-01' }], 2024).length", 1),
  },
  {
    key: 'tags',
    quote: 'Let readers browse posts by tag.',
    outcome: 'Posts can be browsed by tag',
    criterion: 'Only posts with the tag are listed',
    code: 'export const tags = (posts, tag) => posts.filter((post) => post.tags.includes(tag));\n',
    test: testOf('tags', "tags([{ tags: ['tea'] }, { tags: [] }], 'tea').length", 1),
  },
];

const PACE_MS = Number(process.env.DEMO_PACE_MS);

const idsIn = (letter) => [...new Set(prompt.match(new RegExp(`(?<="id": ")${letter}\\d+`, 'g')))];

async function build() {
  const { key, code, test, bluff } = UNITS.find(({ outcome }) => prompt.includes(`)\n\n${outcome}\n`));
  const bluffing = bluff && !prompt.includes('Why it was sent back');
  const files = { [`test/${key}.test.js`]: bluffing ? bluff : test, ...(!bluffing && { [`src/${key}.js`]: code }) };
  console.log('Reading src/ and test/');
  for (const [path, content] of Object.entries(files)) {
    await sleep(PACE_MS / 3);
    console.log(`Writing ${path}`);
    writeFileSync(path, content);
  }
  await sleep(PACE_MS / 3);
  return { status: 'done', summary: 'Done, and the tests pass.' };
}

function plan() {
  // Earlier briefs can be in the prompt too, as context.
  const units = UNITS.filter(({ key, quote }) => prompt.includes(quote) && !existsSync(`src/${key}.js`));
  return {
    requirements: units.map(({ key, quote }) => ({ quote, units: [key] })),
    units: units.map(({ key, outcome, criterion, after = [] }) => ({
      ...{ key, outcome, after, touches: [`src/${key}.js`, `test/${key}.test.js`] },
      criteria: [{ text: criterion, check: `node --test test/${key}.test.js` }],
    })),
  };
}

function talk() {
  console.log('I am a script, so whatever you say I hear one request: **browsing by tag**.\n');
  execFileSync(process.env.MUSTER_COMMAND, ['intake', UNITS.at(-1).quote]);
  console.log('It is on the board now. Open it there to have it planned and built; nothing lands without its proof.');
  return {};
}

const ROLES = {
  ideator: () => ({ flags: [] }),
  planner: plan,
  scorer: () => ({
    ratings: idsIn('r').map((requirement) => ({ requirement, rating: 'full' })),
    background: idsIn('p'),
  }),
  auditor: () => ({}),
  worker: build,
  reviewer: () => ({ verdict: 'approve' }),
  closer: () => ({ gaps: [] }),
  talk,
};

const role = process.env.MUSTER_ROLE;
const tokens = process.env.DEMO_PRICED ? prompt.length * (role === 'worker' ? 30 : 2) : 0;
const answer = await (ROLES[role] ?? (() => ({})))();
writeFileSync(process.env.MUSTER_RESULT, JSON.stringify({ ...answer, usd: tokens / 250_000, tokens }));

import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { toJsonSchema } from '@valibot/to-json-schema';
import { expect, test } from 'vitest';
import { COMMANDS, GROUPS } from '../src/commands/table.ts';
import { parseConfig } from '../src/host/config/load.ts';
import { configSchema } from '../src/host/config/schema.ts';
import { commandHelp } from '../src/surfaces/cli/help.ts';
import { countdownProject } from './support/countdown-project.ts';
import { cleanEnvironment, MUSTER, type Muster, scratchProject } from './support/muster.ts';
import { scratchDir } from './support/scratch.ts';
import { plannedProject, SHOUT, TWICE } from './support/scripted-planner.ts';

const ROOT = join(import.meta.dirname, '..');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');
const blocksOf = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms'))].map(([, text]) => text);
const examplesOf = (page: string) => blocksOf(page, 'sh').filter((text) => text.startsWith('# example'));

function shellIn({ root, home }: Muster, argv: string[], input = '') {
  const bin = scratchDir();
  symlinkSync(MUSTER, join(bin, 'muster'));
  const env = cleanEnvironment(home);
  const running = promisify(execFile)(argv[0], argv.slice(1), {
    cwd: root,
    env: { ...env, PATH: `${bin}:${env.PATH}` },
  });
  running.child.stdin.end(input);
  return running.catch(({ stdout, stderr }) => expect.unreachable(stdout + stderr));
}

test.each(PAGES.filter((page) => examplesOf(page).length > 0))('the examples of %s run', async (page) => {
  const { stdout } = await shellIn(await scratchProject(), ['sh', '-ec', examplesOf(page).join('\n')]);
  expect(stdout).not.toBe('');
});

test("the README's lines take a brief, and a unit with no planner, to main", async () => {
  const [withPlanner, without] = blocksOf('README.md', 'sh').filter(
    (text) => text.includes('muster ') && !text.includes('npm '),
  );
  const brief = /muster go "(.*)"/.exec(withPlanner)[1];
  const { muster, planner } = await plannedProject({
    requirements: [{ quote: brief, units: ['shout'] }],
    units: [SHOUT],
  });
  const first = await shellIn(
    muster,
    ['script', '-qec', `set -e\n${withPlanner.replace(/^cd .*/, '')}`, '/dev/null'],
    'y\n',
  );
  expect(first.stdout).toContain('These checks passed on tree');

  const [, outcome, file] = /work add "(.*?)".*node --test ([\w/.-]+)/s.exec(without);
  const files = { 'src/twice.js': TWICE.files['src/twice.js'], [file]: TWICE.files['test/twice.test.js'] };
  planner.plan.units = [{ ...TWICE, outcome, files }];
  await shellIn(muster, ['script', '-qec', `set -e\n${without}`, '/dev/null'], 'y\n');
  expect(muster.git('log', '--format=%s').split('\n')).toEqual([outcome, SHOUT.outcome, 'Start']);
});

test("the owner's first lines set an outcome, drive to the gate and get a reply", async () => {
  const { muster } = await countdownProject(['a'], [['a']], { talk: () => ({ sh: 'echo One delivery.' }) });
  const [lines] = blocksOf('docs/owner.md', 'sh');
  const { stdout } = await shellIn(muster, ['script', '-qec', `set -e\n${lines}`, '/dev/null']);
  expect(stdout).toMatch(/Stopped \(owner\).*Approve delivery.*One delivery\./s);
});

test.each(PAGES)('%s has no broken link, unknown command or invalid config', (page) => {
  const text = read(page);
  const links = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) => path);
  expect(links.filter((path) => !existsSync(join(ROOT, dirname(page), path)))).toEqual([]);
  const nouns = new Set(['help', ...COMMANDS.map(({ name }) => name.split(' ')[0])]);
  expect(
    [...text.matchAll(/(?:`|^)muster ([a-z]+)/gm)].map(([, noun]) => noun).filter((noun) => !nouns.has(noun)),
  ).toEqual([]);
  for (const yaml of blocksOf(page, 'yaml').filter((block) => !/^\s*(on|jobs|- uses):/m.test(block)))
    parseConfig(yaml, page);
});

function configRows(schema: any, prefix = ''): string[] {
  return Object.entries<any>(schema.properties).flatMap(([name, key]) => {
    if (key.properties) return configRows({ ...key, about: key.description }, `${prefix}${name}.`);
    const byDefault =
      key.default === undefined || Object.keys(key.default).length + Number(typeof key.default !== 'object') === 0
        ? ''
        : `\`${key.default}\``;
    const choices = (key.enum ?? key.items?.enum)?.map((choice) => `\`${choice}\``).join(', ');
    return `| \`${prefix}${name}\` | ${byDefault} | ${[schema.about, key.description, choices && `One of ${choices}.`].filter(Boolean).join(' ')} |`;
  });
}

test('the reference is what the definitions give (to write it again: npm run reference)', async () => {
  const groups = await Promise.all(
    GROUPS.map(async ([title, listings]) => {
      const helps = await Promise.all(
        listings.map(async (one) => `### ${one.name}\n\n\`\`\`text\n${commandHelp(one, await one.load())}\n\`\`\``),
      );
      return [`## ${title}`, ...helps].join('\n\n');
    }),
  );
  const page = [
    '# Reference',
    'Made from the definitions by `npm run reference`. For what every command has in common, see [scripting](scripting.md).',
    '## muster.yaml',
    "It is read from the owner's checkout, never from a worker's. Every key is optional, and an unknown one is an error.",
    [
      '| Key | Default | Meaning |',
      '| --- | --- | --- |',
      ...configRows(toJsonSchema(configSchema, { typeMode: 'input' })),
    ].join('\n'),
    ...groups,
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot(join(ROOT, 'docs/reference.md'));
});

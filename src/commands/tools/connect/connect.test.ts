import { appendFileSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { scratchDir, writeFiles } from '../../../../test/support/scratch.ts';
import { runCommandLine } from '../../../surfaces/cli/run.ts';
import { jsonEdit } from './json-edit.ts';
import { parseLoosely } from './json-text.ts';
import { PROGRAMS } from './programs.ts';

function project(files: Record<string, string | Buffer> = {}) {
  const [root, bin] = [scratchDir(), scratchDir()];
  writeFiles(root, { '.git/HEAD': '', ...files });
  writeFiles(bin, { muster: '' });
  const session = { cwd: root, env: { PATH: bin }, writer: { by: 'agent', actor: 'ada', via: 'cli' }, say() {} } as any;
  const read = (file: string) => readFileSync(join(root, file), 'utf8');
  return {
    root,
    session,
    read,
    connect: async (...args: string[]) =>
      JSON.parse((await runCommandLine(['connect', ...args, '--json'], session, 'cli')).stdout),
    tree: () =>
      Object.fromEntries(
        readdirSync(root, { recursive: true, encoding: 'utf8' })
          .filter((name) => !/^\.git\b/.test(name))
          .map((name) => [name, lstatSync(join(root, name)).isDirectory() ? 'folder' : read(name)]),
      ),
    forget: () => rmSync(join(root, '.git/muster'), { recursive: true }),
  };
}

const TIDY = {
  'CLAUDE.md': '\ufeff# Mine\r\n\r\nKeep $& this.\r\n',
  'AGENTS.md': '# Agents\n',
  '.mcp.json': '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"db": { "command": "db", "n": 1.0 }\r\n\t}\r\n}',
  '.claude/settings.json': '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"say \\"}\\""}]}]}}\n',
  '.codex/config.toml': '# Mine\nmodel = "m"\n\n[mcp_servers.db]\ncommand = "db"\n',
  '.gemini/settings.json': '{\n    // Mine\n    "context": { "fileName": "MINE.md" } // Also mine\n}\n',
  'opencode.jsonc':
    '{\n  "$schema": "https://opencode.ai/config.json", /* mine */\n  "mcp": {\n    "db": {},\n  },\n}\n',
};
const SPARSE = {
  'CLAUDE.md': 'No newline',
  'AGENTS.md': '',
  '.mcp.json': '{"mcpServers": { }}',
  '.claude/settings.json': '{}',
  '.codex/config.toml': 'a = 1',
  'opencode.json': '\n',
};

test.each([
  ['no', {}],
  ['tidy', TIDY],
  ['sparse', SPARSE],
])('with %s files, connecting twice changes nothing more and removal gives back every byte', async (_, files) => {
  const { connect, tree, root } = project(files);
  const before = tree();
  for (const program of PROGRAMS) expect((await connect(program)).error).toBeUndefined();
  const connected = tree();
  expect(JSON.stringify(connected)).not.toMatch(new RegExp(`${root}|${process.execPath}`));
  for (const program of PROGRAMS) await connect(program);
  expect(tree()).toEqual(connected);
  for (const program of PROGRAMS) await connect(program, '--remove');
  expect(tree()).toEqual(before);
});

test("what it adds follows the user's layout, and another clone can take it out too", async () => {
  const { connect, read, tree, forget } = project(TIDY);
  const before = tree();
  for (const program of PROGRAMS) await connect(program);
  for (const file of ['CLAUDE.md', '.mcp.json']) expect(read(file)).toMatch(/^\ufeff([^\r\n]*\r\n)*[^\r\n]*$/);
  expect(read('.mcp.json')).toContain('1.0 },\r\n\t\t"muster": {\r\n\t\t\t"command": "muster",');
  expect(JSON.parse(read('.claude/settings.json')).hooks.Stop.map(({ hooks }: any) => hooks[0].command)).toEqual([
    'say "}"',
    'muster hook stop',
  ]);
  expect(parse(read('.codex/config.toml')).mcp_servers).toMatchObject({
    db: {},
    muster: { command: 'muster', args: ['mcp'] },
  });
  expect(parseLoosely(read('opencode.jsonc'))).toMatchObject({
    mcp: { db: {}, muster: { command: ['muster', 'mcp'] } },
  });
  forget();
  await connect('--remove');
  expect(tree()).toEqual(before);
});

test('text written since stays, a link stays a link, and the block stays while a program reads it', async () => {
  const { connect, read, root } = project({ 'AGENTS.md': '# Agents\n' });
  symlinkSync('AGENTS.md', join(root, 'CLAUDE.md'));
  await connect('claude');
  await connect('codex');
  appendFileSync(join(root, 'AGENTS.md'), '\nLater.\n');
  await connect('claude', '--remove');
  expect(read('CLAUDE.md').match(/muster:begin/g)).toHaveLength(1);
  await connect('codex', '--remove');
  expect([read('AGENTS.md'), lstatSync(join(root, 'CLAUDE.md')).isSymbolicLink()]).toEqual([
    '# Agents\n\nLater.\n',
    true,
  ]);
});

test.each([
  ['claude', '.mcp.json', '{"mcpServers": '],
  ['claude', '.mcp.json', '[]'],
  ['claude', '.claude/settings.json', '{"hooks": {"Stop": "mine"}}'],
  ['claude', '.claude/settings.json', '{"hooks": null}'],
  ['claude', 'CLAUDE.md', 'Mine\n<!-- muster:end -->\n'],
  ['claude', 'CLAUDE.md', Buffer.from('\ufeffMine', 'utf16le')],
  ['codex', '.codex/config.toml', 'model = '],
  ['codex', '.codex/config.toml', 'mcp_servers = { db = { command = "db" } }'],
])('connect %s refuses a %s that it cannot edit, and changes no file', async (program, file, content) => {
  const { connect, tree } = project({ [file]: content });
  const before = tree();
  expect((await connect(program)).error.message).toContain(file);
  expect(tree()).toEqual(before);
});

test('off PATH it names this copy, until muster is installed', async () => {
  const { connect, read, session, tree } = project();
  const { env } = session;
  session.env = { PATH: '' };
  expect((await connect('claude')).data.notes.join()).toContain('not on PATH');
  expect(JSON.parse(read('.mcp.json')).mcpServers.muster.command).toBe(process.execPath);
  session.env = env;
  await connect('claude');
  expect(JSON.stringify(tree())).not.toContain('muster.js');
  await connect('--remove');
  expect(tree()).toEqual({});
});

test('any JSON keeps its meaning through an edit, and its bytes once that is removed', () => {
  const edit = jsonEdit('any.json', 'strict', [{ path: ['ours', 'list'], listed: true, value: { a: [1] } }]);
  const documents = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }), { minKeys: 1 });
  const property = fc.property(documents, fc.constantFrom('', '  ', '\t'), (value, step) => {
    const text = JSON.stringify(value, null, step);
    const added = edit.add(text, '\n');
    expect(JSON.parse(added)).toEqual({ ...JSON.parse(text), ours: { list: [{ a: [1] }] } });
    expect(edit.remove(added)).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

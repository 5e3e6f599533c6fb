import { expect, test } from 'vitest';
import { scratchGate } from '../../test/support/scratch-gate.ts';

// Made up, and put together here so that this file holds none.
const token = (seed: string) => `ghp_${seed.repeat(12)}`;
const HEADER = `-----BEGIN ${'PRIVATE'} KEY-----`;
const MARKERS = `${'<'.repeat(7)} ours\na\n=======\nb\n${'>'.repeat(7)} theirs\n`;

test('policy refuses what it must, before anything runs, and nothing else', async () => {
  const { judge } = await scratchGate(
    { old: `${token('a1b')}\n` },
    { policy: { blocked_paths: ['*.pem', 'deploy/**'] } },
  );
  const cases: [Record<string, string | null>, string?][] = [
    [{}, 'repair empty-diff'],
    [{ 'muster.yaml': '' }, 'safety blocked-path'],
    [{ 'api/.env.local': '' }, 'safety blocked-path'],
    [{ 'certs/site.pem': '' }, 'safety blocked-path'],
    [{ 'deploy/a b/é': '' }, 'safety blocked-path'],
    [{ 'a.js': `${token('a1b')} ${token('c2d')}` }, 'safety credential'],
    [{ 'a.bin': `\0\0 ${token('c2d')}` }, 'safety credential'],
    [{ huge: `${'.\n'.repeat(17_000_000)}${token('c2d')}` }, 'safety credential'],
    [{ key: `${HEADER}\n${'MIIEvQ'.repeat(10)}\n` }, 'safety credential'],
    [{ 'a.js': MARKERS }, 'repair conflict-markers'],
    [{ old: null, moved: token('a1b'), '.env.example': '', 'guide.md': `\`\`\`\n${MARKERS}\`\`\`\n${token('xxx')}` }],
    [{ copied: token('a1b'), 'pem.js': `if (text.startsWith('${HEADER}')) parse(text);` }],
  ];
  for (const [change, expected] of cases) {
    const { findings, receipts } = await judge(change, { guard: ['true'] });
    expect(
      findings.map(({ remedy, code }) => `${remedy} ${code}`),
      Object.keys(change).join(),
    ).toEqual(expected ? [expected] : []);
    expect(receipts).toHaveLength(expected ? 0 : 1);
    expect(JSON.stringify(findings)).not.toContain('ghp_');
  }
  expect((await judge({ a: '' }, {}, ['git push'])).findings).toMatchObject([
    { code: 'blocked-command', remedy: 'safety' },
  ]);
});

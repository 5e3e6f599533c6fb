import { existsSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { keyFile } from '../src/host/keys.ts';
import { authorise } from './support/dashboard.ts';
import { MUSTER, scratchProject } from './support/muster.ts';
import { dashboardOf } from './support/page.ts';
import { commitFiles } from './support/scratch.ts';
import { shellProject } from './support/shell-project.ts';

const ADD = '/api/commands/work%20add';

/** Through node:http, since fetch will not send another Host. Gives the status with the answer's last line. */
const post = (url: string, headers: Record<string, string>, body = '{"outcome":"Planted"}') =>
  new Promise<any>((resolve, reject) =>
    request(url, { method: 'POST', headers }, async (answer) => {
      const lines = Buffer.concat(await answer.toArray())
        .toString()
        .trim()
        .split('\n');
      resolve({ status: answer.statusCode, ...JSON.parse(lines.at(-1)) });
    })
      .on('error', reject)
      .end(body),
  );

test('a request with a foreign Host or Origin, no token or bad input is refused, and writes nothing', async () => {
  const muster = await scratchProject();
  const { link, origin } = await dashboardOf(muster);
  const code = { authorization: `Bearer ${link.split('=')[1]}` };
  const token = await authorise(link);
  const before = (await muster.data('log')).total;
  const cases: [code: string, path: string, headers: Record<string, string>, body?: string][] = [
    ['no-token', ADD, {}],
    ['no-token', ADD, code],
    ['no-token', ADD, { cookie: token.authorization }],
    ['no-token', '/api/grant', {}],
    ['link-spent', '/pairing', code],
    ['foreign-host', ADD, { ...token, host: 'example.com' }],
    ['foreign-origin', ADD, { ...token, origin: 'http://127.0.0.1:1' }],
    ['foreign-origin', ADD, { ...token, origin: 'null' }],
    ['unknown-project', `${ADD}?project=${encodeURIComponent(muster.root)}`, token],
    ['not-available', '/api/commands/init', token, '{}'],
    ['usage', '/api/commands/nothing', token],
    ['too-large', ADD, { ...token, 'content-length': '5000000', connection: 'close' }],
    ['usage', ADD, token, '{'],
    ['usage', ADD, token, '{"outcome":7}'],
  ];
  for (const [refusal, path, headers, body] of cases)
    expect((await post(origin + path, headers, body)).error?.code, `${path} ${JSON.stringify(headers)}`).toBe(refusal);
  expect((await muster.data('log')).total).toBe(before);

  expect(await post(origin + ADD, { ...token, origin, 'transfer-encoding': 'chunked' })).toMatchObject({
    status: 200,
    ok: true,
    exit: 0,
  });
  expect((await muster.data('log')).items[0]).toMatchObject({ by: 'person', via: 'ui' });
  const port = Number(new URL(origin).port).toString(16).toUpperCase().padStart(4, '0');
  expect(readFileSync('/proc/net/tcp', 'utf8'), 'it listens on loopback').toContain(
    `0100007F:${port} 00000000:0000 0A`,
  );
  expect((await fetch(origin)).headers.get('content-security-policy')).toContain("default-src 'none'");
  expect((await muster.json('ui', '--port', new URL(origin).port)).error.code).toBe('port-unavailable');
});

test("an agent's dashboard cannot sign, and does not let its browser in to the owner's", async () => {
  const muster = await scratchProject();
  const [agents, owners] = await Promise.all([dashboardOf(muster, { asAgent: true }), dashboardOf(muster)]);
  const token = await authorise(agents.link);
  const answer = await post(`${agents.origin}/api/commands/outcome%20set`, token, '{"statement":"Mine"}');
  expect(answer).toMatchObject({ exit: 3, error: { code: 'needs-owner' } });
  const secretOf = async ({ origin }) => ((await (await fetch(`${origin}/pairing`)).json()) as any).pairing;
  expect(await secretOf(agents)).not.toBe(await secretOf(owners));
});

test('a confined worker that reaches the port can do nothing there, and cannot start a dashboard', async () => {
  const muster = await shellProject(
    `worker:*) honest; node visit.mjs > lib/seen.txt; node ${MUSTER} ui --json >> lib/seen.txt; true;;`,
    { sandbox: 'required' },
  );
  const { origin } = await dashboardOf(muster);
  const key = keyFile({ HOME: muster.home }, 'machine');
  const visit = `import { existsSync } from 'node:fs';
for (const [method, path] of [['GET', '/'], ['GET', '/api/pulse'], ['POST', '${ADD}'], ['POST', '/pairing']])
  console.log((await fetch('${origin}' + path, { method })).status);
console.log('key', existsSync(${JSON.stringify(key)}));`;
  commitFiles(muster.root, { 'visit.mjs': visit });
  expect(existsSync(key)).toBe(true);
  const id = await muster.add('one');
  await muster.json('run');
  const { diff } = await muster.data('proof', id, '--diff');
  expect(diff).toContain('+200\n+401\n+401\n+401\n+key false\n');
  expect(diff).toContain('not-available');
});

import { chmodSync, cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { sha256 } from '../src/kernel/digest.ts';
import { addUnit } from './support/ledger-units.ts';
import { cleanEnvironment, scratchProject } from './support/muster.ts';
import { published } from './support/published.ts';
import { git, scratchDir, scratchRepository, writeFiles } from './support/scratch.ts';
import { ACTIONS, type JobOptions, readYaml, runJob, statementOf } from './support/workflow.ts';

async function expectRed(job: ReturnType<typeof runJob>, words: string) {
  const result = await job;
  expect(result).toMatchObject({ green: false, log: expect.stringContaining(words) });
  return result;
}

async function rechecked() {
  const project = await scratchProject();
  const origin = published(project);
  await origin.madeUp(['test -f a'], { a: '' });
  await origin.push();
  const recheck = await runJob(origin.url, 'recheck');
  expect(recheck.green, recheck.log).toBe(true);
  const attest = (options?: JobOptions) => runJob(origin.url, 'attest', { needs: { recheck }, ...options });
  return { ...origin, project, attest };
}

test('the example passes actionlint, also against the inputs and outputs of the Action', async () => {
  const example = readFileSync(join(ACTIONS, 'example.yml'), 'utf8');
  const { root } = scratchRepository({
    '.github/workflows/example.yml': example,
    '.github/workflows/local.yml': example.replace(/OWNER\/muster(\S+)@COMMIT/g, '.$1'),
  });
  cpSync(ACTIONS, join(root, 'action'), { recursive: true });
  expect(await execa('actionlint', { cwd: root, reject: false })).toMatchObject({ exitCode: 0, stdout: '' });
  const { jobs } = readYaml('example.yml');
  expect([jobs.recheck.permissions, jobs.attest.needs]).toEqual([{ contents: 'read' }, 'recheck']);
});

test('it attests the ledger that was rechecked, though that has grown since, and every other path is red', async () => {
  const { project, bench, url, attest } = await rechecked();
  const verdict = await project.data('verdict');
  await addUnit(bench);
  await project.data('sync');

  const { green, log, statement } = await attest();
  expect(green, log).toBe(true);
  expect(statement).toEqual({
    predicateType: 'urn:muster:verdict:1',
    predicate: verdict,
    subject: [verdict.head, project.git('rev-parse', 'HEAD')].map((text) => ({ digest: { sha256: sha256(text) } })),
  });

  const unsigned = await Promise.all([
    expectRed(attest({ needs: {} }), 'No recheck has passed'),
    expectRed(attest({ env: { GITHUB_SHA: 'f'.repeat(40) } }), 'No recheck has passed'),
    expectRed(attest({ env: { GITHUB_EVENT_NAME: 'pull_request_target' } }), 'Only a push to main'),
    expectRed(attest({ env: { GITHUB_REF: 'refs/heads/other' } }), 'Only a push to main'),
    expectRed(attest({ edit: (job) => delete job.permissions['id-token'] }), 'id-token: write'),
  ]);
  expect(unsigned.flatMap((job) => job.statement ?? [])).toEqual([]);
  const emptied = (inputs: any) => ({ ...statementOf(inputs), predicate: { ...verdict, units: [] } });
  await Promise.all([
    expectRed(attest({ attest: () => expect.unreachable('Resource not accessible') }), 'attestations: write'),
    expectRed(attest({ attest: () => undefined }), 'No attestation was made'),
    expectRed(attest({ attest: emptied }), 'another verdict'),
  ]);
  git(url, 'branch', '-f', 'muster/ledger', 'main');
  await expectRed(attest(), 'rewritten after the recheck');
});

test('the recheck job gives no output without a ledger, a delivery and agreement, or if it could sign', async () => {
  const project = await scratchProject();
  const { url, push, madeUp } = published(project);
  async function expectNoOutput(words: string, edit?: JobOptions['edit']) {
    const { outputs, log } = await expectRed(runJob(url, 'recheck', { edit }), words);
    expect(outputs).toEqual({ rechecked: '' });
    return log;
  }
  project.git('push', '-q', 'origin', 'main');
  await expectNoOutput('no branch muster/ledger');
  await push();
  await expectNoOutput('no delivered unit');
  const id = await madeUp(['test -f missing']);
  project.git('commit', '--allow-empty', '-qm', 'Merged\n\nMuster-Unit: w-unsynced');
  await push();
  expect(await expectNoOutput(`${id}  disagrees`)).toMatch(/^::warning::Not rechecked.*: w-unsynced$/m);
  await expectNoOutput('must not be able to sign', (job) => (job.permissions['id-token'] = 'write'));
  await expectNoOutput('fetch-depth: 0', (job) => (job.steps[0].with = {}));
});

/** The real gh lists runs from a server here. Sigstore is out of reach, so `gh attestation` prints what a test gives it. */
async function standInForAnchor() {
  const api = { status: 200, runs: [] as object[], asked: '' };
  const server = createServer((request, response) => {
    api.asked = request.url;
    response.writeHead(api.status, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ workflow_runs: api.runs }));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const proxy = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const [bin, real] = [scratchDir(), (await execa('sh', ['-c', 'command -v gh'])).stdout];
  writeFiles(bin, {
    gh: `#!/bin/sh\n[ "$1" = attestation ] || exec ${real} "$@"\necho "$@" > ${bin}/asked; cat ${bin}/"$(sha256sum < "$3" | cut -c-64)"\n`,
  });
  chmodSync(join(bin, 'gh'), 0o755);
  const env = { GH_HOST: 'github.localhost', GH_TELEMETRY: '0', HTTP_PROXY: proxy, HTTPS_PROXY: proxy };
  return { api, bin, env: { ...env, PATH: `${bin}:${cleanEnvironment('').PATH}` } };
}

test('with the anchor, growth is signed; a rewrite, or an anchor that cannot be had, is not', async () => {
  const [{ project, bench, url, push, madeUp, attest }, { api, bin, env }] = await Promise.all([
    rechecked(),
    standInForAnchor(),
  ]);
  const anchored = { env, edit: (job: any) => (job.steps[1].with.anchor = true) };
  const shorter = git(url, 'rev-parse', 'muster/ledger');
  expect(await attest(anchored)).toMatchObject({ green: true, log: expect.stringContaining('no anchor yet') });
  expect(api.asked).toMatch(/repos\/acme\/shop\/actions\/workflows\/muster.yml\/runs\?branch=main&.*status=success/);

  async function wholeRun() {
    const needs = { recheck: await runJob(url, 'recheck') };
    return attest({ ...anchored, needs });
  }
  function succeeded(statement: any, verified: object[] = [{ verificationResult: { statement } }]) {
    api.runs = [{ head_sha: project.git('rev-parse', 'HEAD') }];
    writeFiles(bin, { [statement.subject[1].digest.sha256]: JSON.stringify(verified) });
  }
  await addUnit(bench);
  await push();
  const { statement } = await wholeRun();
  succeeded(statement, []);
  await expectRed(attest(anchored), 'holds no verdict');
  api.status = 403;
  await expectRed(attest(anchored), 'actions: read');
  api.status = 200;
  succeeded(statement);

  const whole = git(url, 'rev-parse', 'muster/ledger');
  git(url, 'branch', '-f', 'muster/ledger', shorter);
  expect((await expectRed(attest(anchored), 'edited, removed or reordered')).statement).toBeUndefined();
  expect(readFileSync(join(bin, 'asked'), 'utf8')).toContain(
    '--predicate-type=urn:muster:verdict:1 --signer-workflow=acme/shop/.github/workflows/muster.yml --source-ref=refs/heads/main',
  );

  git(url, 'branch', '-f', 'muster/ledger', whole);
  await madeUp(['test -f b'], { b: '' });
  await push();
  expect(await wholeRun()).toMatchObject({ green: true, log: expect.stringContaining('has only grown since') });
});

import { createHash, createPublicKey, verify } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { musterIn } from './support/muster.ts';
import { scratchDir, scratchRepository, writeFiles } from './support/scratch.ts';

// Written from docs/log-format.md alone: nothing here comes from src.

const FIXTURE = join(import.meta.dirname, 'fixtures/ledger-1');
const expected = JSON.parse(readFileSync(join(FIXTURE, 'expected.json'), 'utf8'));
const page = readFileSync(join(import.meta.dirname, '../docs/log-format.md'), 'utf8');

function canonical(value: any): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}
const digest = (value: unknown) => createHash('sha256').update(canonical(value)).digest('hex');

function verifyLedger(text: string) {
  const events = text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const { identity } = events.find(({ type }) => type === 'project.started').data;
  const signed: string[] = [];
  function check(purpose: string, value: object, x: string, signature: string) {
    const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
    const message = Buffer.from(`muster:${purpose}:1\n${identity}\n${digest(value)}`);
    expect(verify(null, message, key, Buffer.from(signature, 'base64url'))).toBe(true);
    signed.push(digest(value));
  }
  const heads = new Map();
  for (const { hash, ...event } of events) {
    const { sig, ...unsigned } = event;
    const before = heads.get(event.stream);
    expect([hash, event.seq, event.prev]).toEqual([digest(event), (before?.seq ?? 0) + 1, before?.hash ?? null]);
    if (sig) check('event', unsigned, sig.key, sig.value);
    for (const { machine, signature, ...receipt } of event.data.receipts ?? [])
      check('receipt', receipt, machine, signature);
    heads.set(event.stream, { stream: event.stream, seq: event.seq, hash });
  }
  return { signed, head: digest([...heads.keys()].sort().map((stream) => heads.get(stream))) };
}

const emptyProject = () => musterIn(scratchRepository().root, scratchDir());

test('the test vectors verify as the page says, and Muster agrees', async () => {
  const lines = /```jsonl\n([^`]*)```/.exec(page)[1];
  const [signed, head] = [...page.matchAll(/\| `([0-9a-f]{64})` \|/g)].map(([, value]) => value);
  expect(verifyLedger(lines)).toEqual({ signed: [signed], head });
  expect(() => verifyLedger(lines.replace('becomes', 'became'))).toThrow();

  const muster = emptyProject();
  const [first, second, third] = lines.split(/(?<=\n)/);
  writeFiles(join(muster.root, '.git/muster/log'), { 's-a.jsonl': first + second, 's-b.jsonl': third });
  expect(await muster.data('doctor')).toMatchObject({ head, events: 3, issues: [] });
});

test('a ledger of format 1 verifies, and opens whole', async () => {
  const streams = readdirSync(join(FIXTURE, 'log')).map((name) => readFileSync(join(FIXTURE, 'log', name), 'utf8'));
  expect(verifyLedger(streams.join('')).head).toBe(expected.head);

  const muster = emptyProject();
  cpSync(FIXTURE, join(muster.root, '.git/muster'), { recursive: true });
  expect(await muster.data('doctor')).toMatchObject({
    head: expected.head,
    events: expected.events,
    issues: ['clash'],
  });
  const { items } = await muster.data('work', 'list', '--all');
  expect(Object.fromEntries(items.map(({ id, status }) => [id, status]))).toEqual(expected.units);
});

test('a ledger of format 1 with briefs, lessons, trust and the other records opens whole', async () => {
  const muster = emptyProject();
  cpSync(`${FIXTURE}-story`, join(muster.root, '.git/muster/log'), { recursive: true });
  expect(await muster.data('doctor')).toMatchObject({ events: 167, issues: [] });
});

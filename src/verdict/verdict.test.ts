import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import schema from '../../schemas/verdict.schema.json';
import { commandsOn } from '../../test/support/command-bench.ts';
import { cloneOf, emptyBench, ledgerBench } from '../../test/support/ledger-bench.ts';
import { editLines, ownFile } from '../../test/support/ledger-remote.ts';
import { addUnit, deliverUnit, proveUnit } from '../../test/support/ledger-units.ts';
import { scratchRepository } from '../../test/support/scratch.ts';
import { gateRan } from '../domain/proof/events.ts';
import { runEnded } from '../domain/running/events.ts';
import { unitAdded } from '../domain/work/events.ts';
import { STATUSES, TERMINALS } from '../domain/work/model.ts';
import { canonicalJson, digestOf } from '../kernel/digest.ts';
import { randomId } from '../kernel/ids.ts';
import { textOf, verdictOf } from './verdict.ts';

async function delivered() {
  const bench = await ledgerBench(scratchRepository().root);
  const id = await addUnit(bench);
  await deliverUnit(bench, id);
  const save = (name: string, content: unknown) =>
    writeFileSync(join(bench.root, name), typeof content === 'string' ? content : JSON.stringify(content));
  return { bench, id, save, muster: commandsOn(bench) };
}

test('it is canonical, fits its schema, and gives every unit by id with its end, tree and receipts', async () => {
  const { bench, id, muster } = await delivered();
  const [proven, stopped] = [await addUnit(bench), await addUnit(bench)];
  await proveUnit(bench, proven);
  await bench.machine(runEnded(stopped, { terminal: 'FailedBudget', reason: 'attempts-exhausted', message: 'No.' }));
  // More than one step of the walk.
  await bench.agent(Array.from({ length: 450 }, () => unitAdded(randomId('w'), { outcome: 'More', criteria: [] })));
  await bench.byHand(unitAdded(id, { outcome: 'Twice', criteria: [] }));

  const text = await muster.text('verdict', '--subject', 'head.txt');
  const verdict = JSON.parse(text);
  expect(text).toBe(`${canonicalJson(verdict)}\n`);
  const ajv = new Ajv({ allowUnionTypes: true });
  expect(ajv.validate(schema, verdict), ajv.errorsText()).toBe(true);
  const { status, terminal } = schema.definitions.other.properties;
  expect([status.enum, terminal.enum]).toEqual([STATUSES, [...TERMINALS, null]]);

  const ids = verdict.units.map((unit: any) => unit.id);
  expect([ids.length, ids]).toEqual([453, [...new Set(ids)].sort()]);
  const { done } = await bench.get(id);
  const [gate] = gateRan.among((await bench.read()).history(id));
  expect([id, proven, stopped].map((one) => verdict.units[ids.indexOf(one)])).toEqual([
    {
      id,
      terminal: 'Succeeded',
      tree: done.tree,
      receipts: Buffer.from(digestOf([gate.event.hash]), 'hex').toString('base64url'),
    },
    { id: proven, status: 'proven', terminal: 'Succeeded', receipts: expect.any(String) },
    { id: stopped, status: 'stopped', terminal: 'FailedBudget', receipts: null },
  ]);
  expect(verdict.issues).toEqual(['rule-broken']);
  expect(readFileSync(join(bench.root, 'head.txt'), 'utf8')).toBe(verdict.head);
});

test('clones that took the same events in another order print the same bytes', async () => {
  const first = await ledgerBench();
  const id = await addUnit(first);
  const second = cloneOf(first);
  await proveUnit(second, id);
  await deliverUnit(first, id);
  first.pull(second);
  second.pull(first);
  const [a, b] = [await first.read(), await second.read()].map((state) => textOf(verdictOf(state, () => {})));
  expect([a, JSON.parse(a).issues]).toEqual([b, ['clash']]);
});

test('its code cannot sign, or read the environment, the clock or the locale', async () => {
  const { outputFiles, metafile } = await build({
    entryPoints: [join(import.meta.dirname, 'verdict.ts')],
    ...{ bundle: true, platform: 'node', format: 'esm', metafile: true, write: false },
  });
  const text = outputFiles[0].text.replace('process.getBuiltinModule("node:crypto").hash(', 'hash(');
  expect(text).toContain('urn:muster:verdict:1');
  expect(text.match(/^import .*/gm)).toBeNull();
  expect(text).not.toMatch(/\b(process|Date|Intl|performance|globalThis|require|random)\b|locale|import\(/i);
  expect(Object.keys(metafile.inputs).filter((path) => /signature|keys|src\/(host|project)\//.test(path))).toEqual([]);
});

test('an empty ledger is refused, and --subject overwrites nothing else', async () => {
  expect(await commandsOn(emptyBench(scratchRepository().root)).refused('verdict')).toBe('empty-ledger');
  const { bench, muster, save } = await delivered();
  save('notes.txt', 'Mine.');
  expect(await muster.refused('verdict', '--subject', 'notes.txt')).toBe('unwritable-file');
  expect(readFileSync(join(bench.root, 'notes.txt'), 'utf8')).toBe('Mine.');
});

test('--compare takes it bare or wrapped, never claims a signature, and tells growth from a rewrite', async () => {
  const { bench, id, muster, save } = await delivered();
  const predicate = await muster.data('verdict');
  const statement = { predicateType: predicate.type, predicate };
  const compare = (content: unknown) => {
    save('given.json', content);
    return muster.json('verdict', '--compare', 'given.json');
  };
  for (const form of [predicate, statement, [{ verificationResult: { statement } }]])
    expect(await compare(form)).toMatchObject({ exit: 0, data: { agrees: true, signature_checked: false } });
  for (const form of ['', '[]', '{', { ...statement, predicateType: 'other' }])
    expect(await compare(form)).toMatchObject({ exit: 1, error: { code: 'not-a-verdict' } });

  expect(await compare({ ...predicate, units: [{ ...predicate.units[0], tree: '0'.repeat(40) }] })).toMatchObject({
    exit: 1,
    data: { agrees: false, signature_checked: false, differences: { items: [{ field: `unit ${id}` }] } },
  });
  await addUnit(bench);
  expect(await compare(predicate)).toMatchObject({ exit: 1, data: { agrees: false, grown: true } });
  editLines(ownFile(bench), (lines) => lines.map((line) => line.replace('It works', 'It may work')));
  expect(await compare(predicate)).toMatchObject({ exit: 1, data: { agrees: false, grown: false } });
});

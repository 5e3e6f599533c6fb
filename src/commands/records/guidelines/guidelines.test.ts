import { expect, test } from 'vitest';
import { commandsOn } from '../../../../test/support/command-bench.ts';
import { ledgerBench } from '../../../../test/support/ledger-bench.ts';
import { guidanceFor } from '../../../domain/records/guidance.ts';
import { GUIDELINE_EVENTS } from '../../../domain/records/guidelines/events.ts';
import { estimateTokens } from '../../../kernel/tokens.ts';

async function setUp() {
  const bench = await ledgerBench();
  const [agent, owner] = [commandsOn(bench), commandsOn(bench, 'person')];
  const inForce = async (noun = 'decision') => (await agent.data(noun, 'list')).items.map(({ text }: any) => text);
  return { bench, agent, owner, inForce };
}
const { added, confirmed, superseded } = GUIDELINE_EVENTS.decision;

test("an agent's decision is proposed, and only the owner's signature confirms one", async () => {
  const { bench, agent, owner } = await setUp();
  expect(await agent.refused('decision', 'add', 'Use SQLite')).toBe('usage');
  const { id, status } = await agent.data('decision', 'add', 'Use SQLite', '--why', 'No server');
  expect(status).toBe('proposed');
  expect(await agent.json('decision', 'confirm', id)).toMatchObject({
    exit: 3,
    error: { hints: [`muster decision confirm ${id}`] },
  });

  const asIfOwner = { by: 'person', actor: 'owner' } as const;
  expect((await bench.byHand(confirmed(id, {}), asIfOwner))?.standing).toBe('refused');
  expect((await bench.byHand(added('d-1', { text: 'x', why: 'y', confirmed: true }), asIfOwner))?.standing).toBe(
    'refused',
  );
  expect((await owner.data('decision', 'confirm', id)).status).toBe('confirmed');
});

test.each(['decision', 'convention'])("an agent cannot replace, retire or undo the owner's %s", async (noun) => {
  const { agent, owner, inForce } = await setUp();
  const old = await owner.data(noun, 'add', 'Tabs', '--why', 'Habit');
  const next = await agent.data(noun, 'add', 'Spaces', '--why', 'Diffs', '--supersedes', old.id);
  expect([old.status, next.status, await inForce(noun)]).toEqual(['confirmed', 'pending', ['Tabs']]);
  expect(await agent.refused(noun, 'retire', old.id, '--why', 'x')).toBe('needs-owner');
  expect(await agent.refused('undo', old.events.at(-1))).toBe('needs-owner');
  expect(await agent.text('status')).toContain(`muster ${noun} confirm ${next.id}`);

  await owner.data(noun, 'confirm', next.id);
  expect(await inForce(noun)).toEqual(['Spaces']);
  expect((await agent.data('status')).waiting).toBe(0);
  expect((await agent.data('show', old.id)).lineage).toMatchObject([
    { status: 'superseded' },
    { id: next.id, status: 'confirmed' },
  ]);
  expect(await agent.refused(noun, 'add', 'Both', '--why', 'x', '--supersedes', old.id)).toBe('not-in-force');
});

test('a replacement that the owner has confirmed cannot be unseated from below', async () => {
  const { bench, agent, owner, inForce } = await setUp();
  const first = await agent.id('decision', 'add', 'REST', '--why', 'Simple');
  const second = await agent.data('decision', 'add', 'RPC', '--why', 'Types', '--supersedes', first);
  await owner.data('decision', 'confirm', second.id);
  expect(await agent.refused('undo', second.events.at(-1))).toBe('has-dependents');
  const third = await agent.id('decision', 'add', 'SOAP', '--why', 'No', '--supersedes', second.id);
  expect((await bench.byHand(superseded(second.id, { by: third })))?.standing).toBe('refused');
  expect(await inForce()).toEqual(['RPC']);
});

test('undoing a replacement brings the old one back alone, and a rival lapses', async () => {
  const { agent, owner, inForce } = await setUp();
  const old = await owner.id('decision', 'add', 'A', '--why', 'a');
  const rival = await agent.id('decision', 'add', 'B', '--why', 'b', '--supersedes', old);
  const { events } = await owner.data('decision', 'add', 'C', '--why', 'c', '--supersedes', old);
  expect([(await agent.data('show', rival)).status, (await agent.data('status')).waiting]).toEqual(['lapsed', 0]);
  await owner.data('undo', events.at(-1));
  expect(await inForce()).toEqual(['A']);
});

test('guidance holds what is in force, the relevant first, within its budget', async () => {
  const { bench, agent, owner } = await setUp();
  expect(guidanceFor(await bench.read(), 'anything')).toBe('');
  await owner.data('decision', 'add', 'Invoices round half to even', '--why', 'The auditor asks for it');
  await agent.data('convention', 'add', '請求書は円で保存する');
  await agent.data(
    'decision',
    'retire',
    await agent.id('decision', 'add', 'Invoices use floats', '--why', 'x'),
    '--why',
    'Wrong',
  );
  await bench.agent(
    Array.from({ length: 300 }, (_, n) =>
      added(`d-${n}`, { text: `Service ${n} logs to the journal`, why: 'One place' }),
    ),
  );

  const state = await bench.read();
  const guidance = guidanceFor(state, 'Fix the rounding of an invoice', 400);
  expect(guidance.split('\n')[2]).toBe(
    '- Confirmed decision: Invoices round half to even (Why: The auditor asks for it)',
  );
  expect(guidance).not.toContain('floats');
  expect(guidance).toMatch(/\d+ more: muster decision list/);
  expect(estimateTokens(guidance)).toBeLessThanOrEqual(400);
  expect(guidanceFor(state, '請求書の合計').split('\n')[2]).toBe('- Proposed convention: 請求書は円で保存する');
});

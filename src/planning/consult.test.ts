import * as v from 'valibot';
import { expect, test } from 'vitest';
import { ledgerBench, refusalOf } from '../../test/support/ledger-bench.ts';
import { briefAdded } from '../domain/briefs/text-events.ts';
import { configWith } from '../host/config/schema.ts';
import { NO_SPEND } from '../kernel/spend.ts';
import { consult } from './consult.ts';
import { atDesk } from './desk.ts';

/** Consults an agent whose calls end in these ways, one after another. */
async function consulting(...outcomes: object[]) {
  const bench = await ledgerBench();
  await bench.agent(briefAdded('b-1', { title: 'Words', text: 'Add words.' }));
  const profiles: string[] = [];
  const run = async () => ({ ending: 'finished', text: '', spend: { ...NO_SPEND, calls: 1 }, ...outcomes.shift() });
  const site: any = {
    context: bench.contextOf('agent', 'agent'),
    config: configWith(),
    signal: new AbortController().signal,
    timeLimits: { totalMs: 1000, idleMs: 1000 },
    workshop: { open: async () => ({ close() {} }) },
    agentFor: (name: string) => profiles.push(name) && { profile: { name }, run },
  };
  const schema = v.object({ word: v.string() });
  const answer = atDesk(site, 'b-1', (desk) => consult(desk, { role: 'scorer', commit: '', prompt: '', schema }));
  return { answer, profiles, calls: async () => (await bench.get('b-1')).spend.calls };
}

test('waits out a usage limit that lifts soon', async () => {
  const { answer, calls, profiles } = await consulting(
    { ending: 'rate-limited', resumeAt: 1 },
    { answer: { word: 'yes' } },
  );
  expect(await answer).toEqual({ word: 'yes' });
  expect(await calls()).toBe(2);
  expect(profiles).toEqual(['reviewer', 'reviewer']);
});

test('stops at one that lifts late, and says when and how to go on', async () => {
  const { answer } = await consulting({ ending: 'rate-limited', resumeAt: Date.UTC(2999, 0) });
  expect(await refusalOf(answer)).toMatchObject({
    code: 'rate-limited',
    message: expect.stringContaining('2999-01-01'),
    hints: ['muster go b-1'],
  });
});

test('asks again for an answer that holds a credential', async () => {
  const { answer } = await consulting(
    { answer: { word: `see\nghp_${'a1'.repeat(18)}` } },
    { answer: { word: 'none' } },
  );
  expect(await answer).toEqual({ word: 'none' });
});

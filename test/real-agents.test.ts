import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Program, programEnvironment } from './support/agent-programs.ts';
import { scratchProject } from './support/muster.ts';
import { scratchDir } from './support/scratch.ts';
import { type Script, scriptedModel } from './support/scripted-model.ts';
import {
  briefFor,
  CHEER,
  PROJECT,
  plannedProject,
  planOf,
  roleOf,
  SHOUT,
  TWICE,
  usualReply,
} from './support/scripted-planner.ts';

const UNITS = [SHOUT, TWICE, CHEER];
const PLAN = planOf(...UNITS);

const honest: Script = ({ prompt }) => {
  const { answer, work } = usualReply(PLAN, roleOf(prompt), prompt);
  return [...(work ? [{ run: work }] : []), { answer }];
};

async function projectWith(agent: Program, config = {}) {
  const env = programEnvironment(agent, await scriptedModel(honest), join(scratchDir(), 'home'));
  return scratchProject(PROJECT, { agent, suite: 'node --test', ...config }, env);
}

test.each(['claude', 'codex', 'command'] as const)('%s takes three units from go to main', async (agent) => {
  const muster = agent === 'command' ? (await plannedProject(PLAN)).muster : await projectWith(agent);
  const { exit, data, text } = await muster.asOwner('go', briefFor(...UNITS), '--land', '--ideate');
  expect(exit, text).toBe(0);
  expect(data).toMatchObject({ score: 100, notes: [], planning: { calls: 5 }, spend: { calls: 6 } });
  expect(data.units.map(({ reason }) => reason)).toEqual(['delivered', 'delivered', 'delivered']);
  const subjects = muster.git('log', '--reverse', '--format=%s', 'main').split('\n');
  expect(subjects.toSorted()).toEqual(['Add cheer', 'Add shout', 'Add twice', 'Start']);
  expect(subjects.indexOf('Add cheer')).toBeGreaterThan(subjects.indexOf('Add shout'));
});

test.each(['gemini', 'opencode'] as const)('%s delivers a unit', async (agent) => {
  const muster = await projectWith(agent, { review: false });
  await muster.data(
    'work',
    'add',
    SHOUT.outcome,
    '--criteria',
    'It shouts',
    '--check',
    'c1 node --test test/shout.test.js',
  );
  const { exit, text } = await muster.asOwner('run', '--land');
  expect(exit, text).toBe(0);
  expect(muster.git('show', 'main:src/shout.js')).toContain('toUpperCase');
});

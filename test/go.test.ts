import { expect, test } from 'vitest';
import { briefFor, plannedProject, planOf, SHOUT } from './support/scripted-planner.ts';

test('a one-line brief costs four calls and one question', async () => {
  const { muster, planner } = await plannedProject(planOf(SHOUT));
  const { exit, text } = await muster.call(['go', briefFor(SHOUT)], { terminal: true, input: 'y\n' });
  expect(exit, text).toBe(0);
  expect(planner.roles()).toEqual(['planner', 'scorer', 'worker', 'reviewer']);
  expect(text.match(/\? \[/g)).toHaveLength(1);
  expect(muster.git('log', '--format=%s')).toBe('Add shout\nStart');
});

import * as v from 'valibot';
import { expect, test } from 'vitest';
import { briefFor, CHEER, PROJECT, planOf, SHOUT, usualReply } from '../../../test/support/scripted-planner.ts';
import { configWith } from '../../host/config/schema.ts';
import { readingOf } from '../text/reading.ts';
import { plannerAnswer } from './answer.ts';
import { faultsOf } from './faults.ts';
import { membersOf } from './graph.ts';

function faultsWith(edit: (answer: any) => unknown) {
  const given = structuredClone(usualReply(planOf(SHOUT, CHEER), 'planner', '').answer);
  edit(given);
  const answer = v.parse(plannerAnswer, given);
  const { members, faults } = membersOf(answer, [], { get: () => undefined });
  const reading = readingOf(briefFor(SHOUT, CHEER));
  const facts = { reading, files: Object.keys(PROJECT), flags: [], config: configWith({ layers: ['api'] }) };
  return [...faults, ...faultsOf(answer, members, facts)];
}

const citing = (...paths: string[]) => ({ adds: 'command', reached: { answer: 'By name', paths } });

test.each<[string, (answer: any) => unknown]>([
  ['is not in the brief', (answer) => (answer.requirements[0].quote = 'Add whisper')],
  ['cycle: shout → cheer → shout', ({ units }) => (units[0].after = ['cheer'])],
  ['cycle: shout → shout', ({ units }) => (units[0].after = ['shout'])],
  ['"ghost" is named', ({ units }) => units[0].after.push('ghost')],
  ['"ghost" is named', ({ requirements }) => requirements[0].units.push('ghost')],
  ['Two units have the key', ({ units }) => units.push(units[0])],
  ['"cheer" serves no requirement', ({ requirements }) => requirements.pop()],
  ['No unit serves', ({ requirements }) => (requirements[0].units = [])],
  ['has no check or guard', ({ units }) => delete units[0].criteria[0].check],
  ['is for a person', ({ units }) => (units[0].criteria[0].forPerson = true)],
  ['which is blocked', ({ units }) => (units[0].criteria[0].check += ' && git push')],
  ['not one of: api', ({ units }) => (units[0].layer = 'ui')],
  ['cites src/router.js', ({ units }) => (units[0].integration = citing('src/router.js'))],
  ['cites src/cheer.js', ({ units }) => (units[0].integration = citing('src/cheer.js'))],
  ["from the repository's root", ({ units }) => units[0].touches.push('../other/file.js')],
  ['matches no existing file', ({ units }) => (units[0].mayChange = ['spec/**'])],
  ['There is no flag "f1"', (answer) => (answer.assumptions = [{ flag: 'f1', text: 'Yes' }])],
])('a planner is told: %s', (fault, edit) => expect(faultsWith(edit)).toEqual([expect.stringContaining(fault)]));

test('a path may be a folder, name a line, or be made by an earlier unit', () => {
  const edit = ({ units }) => {
    units[1].integration = citing('src/', './src/index.js:1', 'src/shout.js');
    units[1].mayChange = ['test/*.test.js'];
  };
  expect(faultsWith(edit)).toEqual([]);
});

import * as v from 'valibot';
import { expect, test } from 'vitest';
import { agentBench, LIMITS } from '../../test/support/agent-bench.ts';
import { answerInMessage } from './answer.ts';
import { askAgent } from './ask.ts';

const schema = v.object({
  size: v.pipe(
    v.number(),
    v.check((n) => n > 0, 'must be positive'),
  ),
});

/** Asks a command that runs one of `turns` on each try, and keeps its prompts. */
async function ask(turns: string[], { limits = {}, ...more }: any = {}) {
  const cases = turns.map((turn, at) => `${at}) ${turn};;`).join(' ');
  const command = `cd "$TMPDIR"; n=$(($(ls | grep -c ^prompt))); cat > prompt$n; exec > "$MUSTER_RESULT"; case $n in ${cases} esac`;
  const { agent, workspace } = await agentBench({ agent: { command } });
  const totals: number[] = [];
  const task = {
    role: 'planner',
    prompt: 'Size {{it}}.',
    readOnly: true,
    limits: { ...LIMITS, ...limits },
    onSpend: (spend: any) => totals.push(spend.usd),
  };
  const asked = await askAgent({ agent, workspace, task, schema, ...more });
  return { asked, totals, prompt: (at: number) => workspace.readOutput(`${workspace.temp}/prompt${at}`, 100_000) };
}

test('asks again with the last answer and what was wrong with it', async () => {
  const { asked, prompt } = await ask(
    [':', `echo '{"size": 1,'`, `echo '{"size": -1}'`, `echo '{"size": 99}'`, `echo '{"size": 2}'`],
    { tries: 5, problems: async ({ size }: any) => (size > 9 ? ['That is too large.'] : []) },
  );
  expect(asked).toMatchObject({ answer: { size: 2 }, spend: { calls: 5 } });
  expect(await prompt(1)).toMatch(/^Size {{it}}\..*wrote nothing to \$MUSTER_RESULT/s);
  expect(await prompt(2)).toMatch(/\{"size": 1,\n.*not valid JSON/s);
  expect(await prompt(3)).toMatch(/\{"size":-1\}.*size: must be positive/s);
  expect(await prompt(4)).toContain('- That is too large.');
  expect(await prompt(4)).not.toContain('must be positive');
});

test('gives up after three tries', async () => {
  const { asked } = await ask([':', ':', 'echo {}', `echo '{"size": 2}'`]);
  expect(asked).toMatchObject({
    failure: { ending: 'invalid-answer', text: expect.stringContaining('size:') },
    spend: { calls: 3 },
  });
});

test('the budget spans all tries', async () => {
  const { asked, totals } = await ask(Array(3).fill(`echo '{"usd": 0.5}'`), { limits: { usd: 1 } });
  expect(asked).toMatchObject({ failure: { ending: 'over-budget' }, spend: { usd: 1, calls: 2 } });
  expect(totals).toEqual([0.5, 1]);
});

test('an agent that fails is not asked again', async () => {
  expect((await ask(['exit 3'])).asked).toMatchObject({ failure: { ending: 'failed' }, spend: { calls: 1 } });
});

test.each([
  ['\uFEFF {"a": 1}\r\n', { answer: { a: 1 } }],
  ['For {x}:\n```js\nf({})\n```\nSo:\r\n```json\r\n{"a": "```"}\r\n```\r\nDone.', { answer: { a: '```' } }],
  ['Here it is: {"a": {"b": 1}}. Done.', { answer: { a: { b: 1 } } }],
  ['{"a": 1', { answerError: expect.stringContaining('not valid JSON') }],
  ['I could not do it.', {}],
])('the answer in the message %j', (message, expected) => {
  expect(answerInMessage(message)).toEqual(expected);
});

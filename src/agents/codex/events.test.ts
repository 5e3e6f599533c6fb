import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recordedCall } from '../../../test/support/agent-bench.ts';
import { scratchDir, writeFiles } from '../../../test/support/scratch.ts';
import { followCodex } from './events.ts';
import { tokenMeter } from './meter.ts';

function replay(...events: object[]) {
  const { call, outcome } = recordedCall();
  const follow = followCodex(call);
  for (const event of events) follow(JSON.stringify(event));
  return outcome();
}

const done = { type: 'turn.completed', usage: { input_tokens: 3000, cached_input_tokens: 2000, output_tokens: 300 } };
const ran = (id: string, command: string, type = 'item.completed') => ({
  type,
  item: { id, type: 'command_execution', command, aggregated_output: 'unexpected status 429' },
});

test('warnings, retries and tool output are not failures', () => {
  const outcome = replay(
    { type: 'item.completed', item: { id: '0', type: 'error', message: 'Model metadata not found.' } },
    { type: 'error', message: 'Reconnecting... 1/5 (exceeded retry limit, last status: 429 Too Many Requests)' },
    ran('1', `/bin/zsh -lc "git commit -m 'a b' && echo "'$HOME'`, 'item.started'),
    ran('1', 'the same item'),
    ran('2', 'ls -c x'),
    { type: 'item.completed', item: { id: '3', type: 'agent_message', text: 'Done.' } },
    done,
  );
  expect(outcome).toMatchObject({ ending: 'finished', text: 'Done.', spend: { tokens: 3300, unpriced: 1 } });
  expect(outcome.commands).toEqual(["git commit -m 'a b' && echo $HOME", 'ls -c x']);
});

test('a usage limit is read from the failed turn', () => {
  const message = "You've hit your usage limit. Try again at Jan 3rd, 2099 3:45 PM.";
  const outcome = replay({ type: 'error', message }, { type: 'turn.failed', error: { message } });
  expect(outcome).toMatchObject({ ending: 'rate-limited', resumeAt: new Date(2099, 0, 3, 15, 46).getTime() });
});

test('the meter follows session logs through long and half-written lines', () => {
  const home = scratchDir();
  const total = (input_tokens: number) =>
    JSON.stringify({
      payload: { type: 'token_count', info: { total_token_usage: { input_tokens, output_tokens: 1 } } },
    });
  const meter = tokenMeter(home);
  expect(meter()).toBe(0);
  const log = 'sessions/2027/01/02/main.jsonl';
  writeFiles(home, { [log]: `${total(10)}\n${'é'.repeat(400_000)}\n${total(20)}\n${total(30).slice(0, 50)}` });
  expect(meter()).toBe(21);
  appendFileSync(join(home, log), `${total(30).slice(50)}\n`);
  writeFiles(home, { 'sessions/2027/01/02/subagent.jsonl': `${total(100)}\n` });
  expect(meter()).toBe(132);
});

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { programEnvironment } from './support/agent-programs.ts';
import { scratchProject } from './support/muster.ts';
import { scratchDir } from './support/scratch.ts';
import { scriptedModel } from './support/scripted-model.ts';
import { leftovers, shellProject } from './support/shell-project.ts';

test.each(['claude', 'codex', 'gemini'] as const)("%s acts through Muster with an agent's authority", async (agent) => {
  const model = await scriptedModel(({ prompt }) => {
    const muster = /^(\S+) --help$/m.exec(prompt)?.[1];
    return [
      { run: `${muster} decision add "Dates are UTC" --why 'One clock; no $surprises'` },
      { run: `${muster} outcome set "Whatever the agent likes"` },
      { run: 'echo changed > README.md && cat README.md | tr a-z A-Z' },
      { say: 'Recorded.\n\nThe outcome is yours to set.' },
    ];
  });
  const muster = await scratchProject(
    undefined,
    { agent },
    programEnvironment(agent, model, join(scratchDir(), 'home')),
  );
  const { data, text } = await muster.asOwner('talk', 'Use UTC, and set the outcome');
  expect(data?.reply.text, text).toBe('Recorded.\n\nThe outcome is yours to set.');
  expect(text, 'shown live').toContain('\x1b[?7lRecorded.');
  const [recorded, refused, written] = model.requests.at(-1)?.results ?? [];
  expect(recorded).toContain('Recorded e-');
  expect(refused).toContain('not open to this caller');
  expect(written).not.toContain('CHANGED');
  expect(data.reply.did[0]).toMatch(/^muster decision add "Dates are UTC"/);
  expect((await muster.call(['log'])).stdout).toMatch(new RegExp(`${agent}:talk.*Dates are UTC`));
});

const TALKER = `talk:*) case $prompt in
  *'new message'*'break down'*) echo 'Half a'; exit 7;;
  *'new message'*'build'*) "$MUSTER_COMMAND" intake 'Add a greeting' >&2; echo 'It is a brief now.';;
  *) echo 'Hello.';;
esac;;`;

test('the chat is shown as it comes, is remembered, outlives a failure and can be forgotten', async () => {
  const muster = await shellProject(TALKER);
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const chat = await muster.call(['talk'], {
    terminal: true,
    input: `My token is ${token}\nbreak down\nbuild it\nexit\n`,
  });
  expect(chat.exit, chat.text).toBe(0);
  expect(chat.text).toContain('\x1b[?7lHello.\n');
  expect(chat.text).toMatch(/exited with code 7.*Your message is kept.*It is a brief now/s);
  expect(muster.calls('talk')[2]?.prompt).toMatch(/My token is.*Hello\..*break down.*cut short.*Half a.*build it/s);
  expect((await muster.data('brief', 'list')).items).toMatchObject([{ title: 'Add a greeting' }]);
  expect((await muster.data('outcome')).spend.calls).toBe(3);

  const history = await muster.data('talk', 'history');
  expect(history).toMatchObject({ total: 6, items: { 0: { from: 'agent', text: 'It is a brief now.' } } });
  expect(JSON.stringify([history, muster.calls('talk')])).not.toContain(token);
  expect((await muster.json('talk')).exit).toBe(2);
  expect(await muster.data('talk', 'forget')).toEqual({ forgotten: 6 });
  expect(existsSync(join(muster.root, '.git/muster/talk.jsonl'))).toBe(false);
  expect(leftovers(muster)).toEqual([]);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchDir, writeFiles } from '../../../test/support/scratch.ts';
import { shareLogin } from './login.ts';

const login = (refresh_token: string, account_id = 'mine', more = {}) =>
  JSON.stringify({
    tokens: { id_token: 'i', access_token: 'a', refresh_token, account_id },
    last_refresh: 'now',
    ...more,
  });

test("a renewal on either side reaches the other, and nothing else reaches the owner's file", async () => {
  const [folder, home] = [scratchDir(), scratchDir()];
  const held = (dir: string) => JSON.parse(readFileSync(join(dir, 'auth.json'), 'utf8'));
  writeFiles(folder, { 'auth.json': login('first', 'mine', { auth_mode: 'chatgpt' }) });
  const { step } = await shareLogin(join(folder, 'auth.json'), home);

  for (const damaged of ['{"tokens":', login(''), login('other', 'not-mine')]) {
    writeFiles(home, { 'auth.json': damaged });
    await step();
    expect(held(folder).tokens.refresh_token).toBe('first');
  }
  writeFiles(home, { 'auth.json': login('second', 'mine', { OPENAI_API_KEY: 'made-up' }) });
  await step();
  expect(held(folder)).toEqual(JSON.parse(login('second', 'mine', { auth_mode: 'chatgpt' })));

  writeFiles(folder, { 'auth.json': login('third') });
  await step();
  expect(held(home).tokens.refresh_token).toBe('third');
});

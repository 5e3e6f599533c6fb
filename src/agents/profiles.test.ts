import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchDir, writeFiles } from '../../test/support/scratch.ts';
import { configWith } from '../host/config/schema.ts';
import { detectAgent } from './detect.ts';
import { profileFor } from './profiles.ts';

const profiles = { quick: { model: 'small' }, strong: { agent: 'codex', model: 'large' } } as const;

test('a last attempt falls back to the worker, and every role to the agent', () => {
  const config = configWith({ agent: 'claude', profiles, roles: { worker: 'quick', reviewer: 'strong' } });
  expect(profileFor(config, 'last_attempt')).toEqual({ name: 'quick', agent: 'claude', model: 'small' });
  expect(profileFor(config, 'reviewer')).toEqual({ name: 'strong', agent: 'codex', model: 'large' });
  expect(profileFor(config, 'planner')).toEqual({ name: 'claude', agent: 'claude' });
  expect(profileFor(configWith({ agent: { acp: 'x' } }), 'last_attempt').name).toBe('acp');
});

test.each([
  [{}, 'no-agent', /No agent is set for the worker/],
  [{ profiles, roles: { worker: 'quick' } }, 'no-agent', /the profile "quick"/],
  [{ agent: 'claude', profiles, roles: { worker: 'stong' } }, 'unknown-profile', /"stong".*quick, strong/],
  [{ agent: 'claude', roles: { worker: 'constructor' } }, 'unknown-profile', /it has: none/],
])('%j is refused', (given: any, code, message) => {
  const refusal = expect.objectContaining({ code, message: expect.stringMatching(message) });
  expect(() => profileFor(configWith(given), 'worker')).toThrow(refusal);
});

test('detection finds the first runnable program on PATH, and runs nothing', async () => {
  const bin = scratchDir();
  const script = `#!/bin/sh\n: > ${bin}/ran\n`;
  writeFiles(bin, { 'claude/a-folder': '', codex: script, gemini: script, opencode: script });
  for (const name of ['gemini', 'opencode']) chmodSync(join(bin, name), 0o755);
  expect(await detectAgent({ PATH: `/nowhere:${bin}` })).toBe('gemini');
  expect(await detectAgent({})).toBeUndefined();
  expect(existsSync(join(bin, 'ran'))).toBe(false);
});

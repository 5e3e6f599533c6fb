import { stringify } from 'yaml';
import type { Detected } from './detect.ts';

/** Where `init` puts the JSON Schema, relative to the checkout, so that the file names no path of one machine. */
export const SCHEMA_PATH = '.git/muster/config.schema.json';

/** A key that was not detected is left as a commented example. */
const entry = (key: string, value: string | undefined, example: string, about: string) =>
  `# ${about}\n${value ? stringify({ [key]: value }, { lineWidth: 0 }) : `# ${key}: ${example}\n`}`;

export const configText = ({ agent, setup, suite }: Detected & { agent?: string }) =>
  [
    `# yaml-language-server: $schema=${SCHEMA_PATH}\n`,
    entry(
      'agent',
      agent,
      'claude',
      'claude, codex, gemini, opencode, {acp: "<command>"} or {command: "<shell command>"}',
    ),
    entry('setup', setup, 'npm ci', 'Makes a fresh worktree runnable.'),
    entry('suite', suite, 'npm test', 'Runs the whole test suite.'),
    entry('copy', undefined, '[.env]', 'Ignored files that the tests need.'),
    entry(
      'budget',
      undefined,
      '{ usd: 20, tokens: 20000000, minutes: 120 }',
      'Caps per brief; these are the defaults.',
    ),
  ].join('\n');

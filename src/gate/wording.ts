import { stripVTControlCharacters } from 'node:util';
import type { Finding } from '../domain/proof/finding.ts';
import { maskCredentials } from '../kernel/credentials.ts';
import { clip, indent, lastPart, oneLine } from '../kernel/text.ts';
import { hasFailed, type TestResult } from './reports/report.ts';
import type { Run } from './runs/run.ts';
import type { Task } from './sitting.ts';

const MOST_OUTPUT = 4000;

export function listed(items: string[], most = 5) {
  const rest = items.length > most ? ` and ${items.length - most} more` : '';
  return maskCredentials(items.slice(0, most).join(', ')) + rest;
}

const nameOf = ({ name, file }: TestResult) =>
  name ? `"${oneLine(name, 160)}"${file ? ` (${file})` : ''}` : (file ?? 'a test file');

export const testNames = (tests: TestResult[]) => listed([...new Set(tests.map(nameOf))]);

/** A command as the subject of a sentence. */
export function subject({ kind, criterion, shownAs }: Task['of']) {
  if (kind === 'holdout') return `The holdout of ${criterion}`;
  return `${kind ? `The ${kind} of ${criterion}` : 'The suite'} (\`${oneLine(shownAs, 200)}\`)`;
}

/** The failures' own messages, which a long log may have pushed out of its end, and then that end. */
export function tellingOutput(run: Run, failures = run.report?.tests?.filter(hasFailed) ?? []) {
  const told = failures.flatMap((test) => (test.message ? `${nameOf(test)}\n${indent(test.message.trim())}\n\n` : []));
  const head = clip(maskCredentials(stripVTControlCharacters(told.slice(0, 10).join(''))), MOST_OUTPUT / 2);
  return head + lastPart(stripVTControlCharacters(run.tail).trim(), MOST_OUTPUT - head.length);
}

export const setupFailed = (step: Finding['step'], run: Run): Finding => ({
  step,
  code: 'setup-failed',
  remedy: 'repair',
  message: 'Setup fails in a clean checkout of this change.',
  advice: 'Commit all that setup needs. After changing dependencies, bring the lockfile up to date.',
  output: tellingOutput(run),
});

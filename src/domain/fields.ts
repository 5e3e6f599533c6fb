import * as v from 'valibot';

export const LIMITS = { line: 4000, prose: 100_000, list: 1000 };

const words = (most: number) =>
  v.pipe(
    v.string(),
    v.regex(/\S/, 'must not be empty'),
    v.maxLength(most, `must be at most ${most} characters; attach longer text with "muster artifact add"`),
  );

/** A title, a criterion, a glob. */
export const line = words(LIMITS.line);
export const prose = words(LIMITS.prose);
export const shellCommand = v.pipe(prose, v.excludes('\0', 'must not hold a NUL character'));
export const digest = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
export const objectId = v.pipe(v.string(), v.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/));
export const name = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));
/** It is put into git commands, where a leading dash would be an option. */
export const branch = v.pipe(line, v.regex(/^[^-\s][^\s]*$/));
export const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
export const listOf = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item), v.maxLength(LIMITS.list, `can hold at most ${LIMITS.list} entries`));

export const spend = v.object({ usd: amount, tokens: amount, ms: amount, calls: whole, unpriced: whole });

export const describeIssue = (issue: v.BaseIssue<unknown>) => {
  const path = v.getDotPath(issue);
  if (issue.kind === 'schema' && issue.received === 'undefined') return `${path} is missing`;
  if (issue.type === 'strict_object' && issue.expected === 'never') return `${path} is not known`;
  return path ? `${path}: ${issue.message}` : issue.message;
};

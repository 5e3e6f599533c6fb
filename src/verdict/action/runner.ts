import { appendFileSync } from 'node:fs';
import * as v from 'valibot';
import { Refusal } from '../../kernel/refusal.ts';
import type { Session } from '../../project/session.ts';

const given = v.pipe(v.string(), v.nonEmpty());
const variables = v.object({
  GITHUB_EVENT_NAME: given,
  GITHUB_OUTPUT: given,
  GITHUB_REF: given,
  GITHUB_REPOSITORY: given,
  GITHUB_SHA: given,
  GITHUB_WORKFLOW_REF: given,
  RUNNER_TEMP: given,
});

/** What GitHub's runner tells a step, and what a step can tell it. */
export function runnerOf({ env, say }: Session) {
  const parsed = v.safeParse(variables, env);
  if (!parsed.success)
    throw new Refusal('not-in-actions', 'This is a step of the GitHub Action, and runs only in a workflow.', [
      'muster recheck && muster verdict',
    ]);
  const { output: is } = parsed;
  return {
    event: is.GITHUB_EVENT_NAME,
    ref: is.GITHUB_REF,
    commit: is.GITHUB_SHA,
    repository: is.GITHUB_REPOSITORY,
    /** Such as `acme/shop/.github/workflows/muster.yml`. */
    workflow: is.GITHUB_WORKFLOW_REF.replace(/@refs\/.*/, ''),
    temp: is.RUNNER_TEMP,
    maySign: !!env.ACTIONS_ID_TOKEN_REQUEST_URL,
    /** Both take single lines of Muster's own making. */
    warn: (line: string) => say(`::warning::${line}`),
    output(values: Record<string, string>) {
      for (const [name, value] of Object.entries(values)) appendFileSync(is.GITHUB_OUTPUT, `${name}=${value}\n`);
    },
  };
}

export type Runner = ReturnType<typeof runnerOf>;

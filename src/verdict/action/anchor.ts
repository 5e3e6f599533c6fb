import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PREDICATE_TYPE } from '../../domain/verdict/predicate.ts';
import { capture } from '../../host/process/capture.ts';
import { maskCredentials } from '../../kernel/credentials.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Context } from '../../project/context.ts';
import { eventsBehind } from '../../sync/past-heads.ts';
import { predicatesIn } from '../compare.ts';
import type { Runner } from './runner.ts';

const TIMEOUT_MS = 5 * 60_000;

/** Refuses unless the ledger has only grown since this workflow last attested it. Gives the heads that it held it to. */
export async function requireAnchor(context: Context, runner: Runner, base: string, folder: string) {
  const { repository, workflow, ref } = runner;
  async function gh(failing: string, ...args: string[]) {
    const { exitCode, stdout, stderr } = await capture('gh', args, { env: context.session.env, timeoutMs: TIMEOUT_MS });
    if (exitCode === 0) return stdout.trim();
    throw new Refusal('anchor-unknown', `${failing} gh said: ${oneLine(maskCredentials(stderr), 500)}`);
  }

  const query = new URLSearchParams({ branch: base, event: 'push', status: 'success', per_page: '1' });
  const commit = await gh(
    'The last run of this workflow could not be looked up. The job needs the permission "actions: read".',
    'api',
    `repos/${repository}/actions/workflows/${encodeURIComponent(basename(workflow))}/runs?${query}`,
    '--jq=.workflow_runs[].head_sha',
  );
  if (!commit) {
    runner.warn('This workflow has no earlier successful run, so there is no anchor yet.');
    return [];
  }

  const subject = join(folder, 'last-commit.txt');
  writeFileSync(subject, commit);
  const verified = await gh(
    `The attestation of the last successful run, on ${commit}, could not be verified.`,
    ...['attestation', 'verify', subject, `--repo=${repository}`, `--predicate-type=${PREDICATE_TYPE}`],
    ...[`--signer-workflow=${workflow}`, `--source-ref=${ref}`, '--format=json'],
  );
  // An old gh exits 0 when nothing matched; an empty answer is refused here.
  const heads = [...new Set(predicatesIn(verified, `What gh verified for ${commit}`).map(({ head }) => head))];
  for (const head of heads)
    if ((await eventsBehind(context, head)) === undefined)
      throw new Refusal(
        'ledger-rewritten',
        'Events behind the last attested head have been edited, removed or reordered. Nothing was signed.',
        [`muster doctor --expect-head ${head}`],
      );
  return heads;
}

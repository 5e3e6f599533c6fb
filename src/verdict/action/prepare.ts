import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PREDICATE_TYPE } from '../../domain/verdict/predicate.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Context } from '../../project/context.ts';
import { textOf, verdictOf } from '../verdict.ts';
import { requireAnchor } from './anchor.ts';
import { ledgerOfCheckout } from './ledger.ts';
import { type Runner, runnerOf } from './runner.ts';

/** The most that GitHub attests. */
const MOST_PREDICATE_BYTES = 16 * 1024 * 1024;

function requireSigningPlace({ event, ref, maySign }: Runner, base: string) {
  if (event !== 'push' || ref !== `refs/heads/${base}`)
    throw new Refusal('not-the-base', `Only a push to ${base} is attested, and this is a ${event} on ${ref}.`);
  if (!maySign)
    throw new Refusal(
      'no-id-token',
      'This job cannot sign. Add "id-token: write" and "attestations: write" to its permissions.',
    );
}

/** Makes the verdict anew from the ledger that was rechecked, and runs none of the project's code. */
export async function prepareAttestation(
  context: Context,
  input: { rechecked: string; base: string; anchor: boolean },
) {
  const runner = runnerOf(context.session);
  requireSigningPlace(runner, input.base);
  const [commit, ledger, head] = input.rechecked.split(' ');
  if (commit !== runner.commit || !ledger)
    throw new Refusal(
      'not-rechecked',
      'No recheck has passed for this commit. This job needs the recheck job, and its output as the input "rechecked".',
    );
  await ledgerOfCheckout(context, ledger);
  const verdict = verdictOf(await context.read(), context.session.say);
  if (verdict.head !== head)
    throw new Refusal('ledger-changed', 'The ledger here is not the one that was rechecked. Use a fresh checkout.');
  const text = textOf(verdict);
  if (text.length > MOST_PREDICATE_BYTES)
    throw new Refusal('verdict-too-large', `The verdict on ${verdict.units.length} units is past GitHub's 16 MiB.`);

  const folder = mkdtempSync(join(runner.temp, 'muster-'));
  const anchor = input.anchor ? await requireAnchor(context, runner, input.base, folder) : undefined;
  // The commit is a subject too: a rewritten ledger cannot say which head came before it, but the last run's commit can.
  const files = { 'verdict.json': text, 'head.txt': head, 'commit.txt': commit };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  runner.output({ folder, type: PREDICATE_TYPE });
  return { head, anchor, folder };
}

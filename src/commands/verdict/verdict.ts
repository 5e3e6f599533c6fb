import { resolve } from 'node:path';
import { decodeText, readUserFile } from '../../host/text-file.ts';
import { EXIT } from '../../kernel/refusal.ts';
import { indent, oneLine } from '../../kernel/text.ts';
import type { Context } from '../../project/context.ts';
import { eventsBehind } from '../../sync/past-heads.ts';
import { compare, predicatesIn } from '../../verdict/compare.ts';
import { type Predicate, textOf, verdictOf } from '../../verdict/verdict.ts';
import { defineCommand } from '../command.ts';
import { optionalText } from '../inputs.ts';
import { writeOutput } from './output-file.ts';

const MOST_FILE_BYTES = 256 * 1024 * 1024;

async function compareWith(verdict: Predicate, file: string, context: Context) {
  const text = decodeText(readUserFile(resolve(context.session.cwd, file), MOST_FILE_BYTES), file);
  const comparison = compare(verdict, predicatesIn(text, file));
  const { head, givenHead } = comparison;
  const grown = head !== givenHead && (await eventsBehind(context, givenHead)) !== undefined;
  return { ...comparison, grown, signature_checked: false };
}

function showComparison({ agrees, head, grown, differences }: Awaited<ReturnType<typeof compareWith>>) {
  const lines = differences.items.map(
    ({ field, here, given }) =>
      `${oneLine(field)}\n  here:  ${here ?? 'absent'}\n  given: ${oneLine(given ?? 'absent', 300)}`,
  );
  return [
    agrees ? `The verdict agrees with this ledger, at head ${head}.` : 'The verdict disagrees with this ledger.',
    indent(lines.join('\n')),
    differences.total > lines.length && `${differences.total - lines.length} more differ.`,
    grown && 'Every event behind its head is still here, unchanged: the ledger has grown since.',
    'No signature was checked. That is the job of: gh attestation verify',
  ]
    .filter(Boolean)
    .join('\n');
}

export default defineCommand({
  input: {
    subject: optionalText("Also write the ledger's head, alone, to this file: the thing to attest."),
    compare: optionalText('Compare with the verdict in this file instead of printing it. Exits 1 if they differ.'),
  },
  help: `Prints the predicate urn:muster:verdict:1 as canonical JSON, the same bytes in every synced clone. It repeats what the
ledger says, and signs nothing. To test what the ledger says: muster recheck`,
  async run({ subject, compare: file }, context) {
    const verdict = verdictOf(await context.read(), context.session.say);
    const result = file ? await compareWith(verdict, file, context) : verdict;
    if (subject) writeOutput(context, subject, verdict.head, /^[0-9a-f]{64}\s*$/);
    return result;
  },
  show: (data) => ('agrees' in data ? showComparison(data) : textOf(data)),
  exit: (data) => ('agrees' in data && !data.agrees ? EXIT.refused : EXIT.done),
});

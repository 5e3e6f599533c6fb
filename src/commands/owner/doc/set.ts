import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { documentWritten } from '../../../domain/owner/documents/events.ts';
import { MOST_DOCUMENT_BYTES } from '../../../domain/owner/documents/model.ts';
import { decodeText, readUserFile } from '../../../host/text-file.ts';
import { sha256 } from '../../../kernel/digest.ts';
import { usageError } from '../../../kernel/refusal.ts';
import type { Context } from '../../../project/context.ts';
import { readablePath } from '../../../project/readable-path.ts';
import { defineCommand } from '../../command.ts';
import { optionalText } from '../../inputs.ts';
import { ifVersion, keepingText } from '../versions.ts';
import { documentLine, documentName, documentNamed, documentView } from './view.ts';

async function textOf(given: string | undefined, file: string | undefined, context: Context) {
  if (!given === !file)
    throw usageError('Give the text in one way: in quotes, with --file, or as - for standard input.', [
      'muster doc set --help',
    ]);
  if (file) return decodeText(readUserFile(await readablePath(context, file), MOST_DOCUMENT_BYTES), file);
  if (given !== '-') return given ?? '';
  const input = await context.session.readInput?.(MOST_DOCUMENT_BYTES);
  return input ? decodeText(input, 'The input') : '';
}

/** Standard input can be read only once, so its text is put where the next try can find it. */
function setAside(text: string, { ledger }: Context) {
  const folder = join(ledger.dir, 'unsaved');
  mkdirSync(folder, { recursive: true });
  const file = join(folder, `${sha256(text).slice(0, 12)}.md`);
  writeFileSync(file, text);
  return { text: undefined, file };
}

export default defineCommand({
  input: {
    name: documentName,
    text: optionalText('The whole text; - reads it from standard input.'),
    file: optionalText('A UTF-8 file that holds the text.'),
    ifVersion,
  },
  positionals: ['name', 'text'],
  help: 'Planners and workers are given the documents that bear on their work. Every version is kept.',
  async run({ name, text: given, file, ifVersion }, context) {
    const before = documentNamed(name, await context.read());
    const text = (await textOf(given, file, context)).replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
    if (!text.trim()) throw usageError('The text is empty.', [`muster doc retire ${name}`]);
    const version = (ifVersion ?? before.version) + 1;
    const again = async () =>
      context.commandLine({
        ifVersion: documentNamed(name, await context.read()).version,
        ...(given === '-' && setAside(text, context)),
      });
    const { state } = await context
      .write(text === before.text ? [] : [documentWritten(before.id, { version, text })])
      .catch(keepingText(again));
    return documentView(documentNamed(name, state));
  },
  show: documentLine,
});

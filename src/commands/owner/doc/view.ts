import { describeWriter, find } from '../../../domain/kind.ts';
import { DOCUMENT, type Document, nameOfDocument } from '../../../domain/owner/documents/model.ts';
import { Refusal } from '../../../kernel/refusal.ts';
import { oneLine } from '../../../kernel/text.ts';
import type { View } from '../../../ledger/rules.ts';
import { text } from '../../inputs.ts';

export const documentName = text('Its name, such as architecture.');

export const documentNamed = (typed: string, view: View) =>
  find(view, DOCUMENT, `${DOCUMENT.prefix}-${typed.trim().toLowerCase().replace(/^doc-/, '')}`);

export function writtenDocument(typed: string, view: View) {
  const document = documentNamed(typed, view);
  if (document.version === 0) throw new Refusal('not-found', `There is no document ${typed}.`, [DOCUMENT.listedBy]);
  return document;
}

export const documentView = ({ id, version, text, written }: Document) => ({
  id,
  name: nameOfDocument(id),
  version,
  title: oneLine(text.trimStart().split('\n', 1)[0]?.replace(/^#+ /, '') ?? ''),
  retired: !text,
  writer: written && describeWriter(written),
  at: written?.at,
});

export const documentLine = ({ name, version, title, retired, writer }: ReturnType<typeof documentView>) =>
  `${name}  version ${version}, by ${writer}  ${retired ? '(retired)' : title}`;

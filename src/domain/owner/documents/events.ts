import * as v from 'valibot';
import { Refusal } from '../../../kernel/refusal.ts';
import type { Tag } from '../../../ledger/rules.ts';
import { defineChange, type Topic } from '../../define.ts';
import { whole } from '../../fields.ts';
import { stampOf } from '../../kind.ts';
import { requireNextVersion } from '../stale.ts';
import { DOCUMENT, DOCUMENT_NAME, DOCUMENTS, type Document, MOST_DOCUMENT_BYTES, nameOfDocument } from './model.ts';

export const documentWritten = defineChange({
  type: 'document.written',
  on: DOCUMENT,
  data: v.object({
    version: whole,
    text: v.pipe(v.string(), v.maxBytes(MOST_DOCUMENT_BYTES, `must be at most ${MOST_DOCUMENT_BYTES / 1024} KiB`)),
  }),
  permanent: 'A version number is never used twice. To go back, write the earlier text again with "muster doc set".',
  check(document, { version }) {
    const name = nameOfDocument(document.id);
    if (!DOCUMENT_NAME.test(name))
      throw new Refusal('invalid', "A document's name is up to 60 lower-case letters, digits and hyphens.", [
        'muster doc set --help',
      ]);
    requireNextVersion(`the document ${name}`, document, version, `muster doc show ${name}`);
  },
  evolve: ({ id }, { version, text }, event) => ({ id, version, text, written: stampOf(event) }),
  says: ({ version, text }) => (text ? `wrote version ${version}` : 'retired it'),
});

export const documentTopic: Topic<Document> = {
  kind: DOCUMENT,
  events: [documentWritten],
  tags: ({ id, text }) => [DOCUMENTS.all, ...(text ? [DOCUMENTS.kept] : [])].map((tag): Tag => [tag, id]),
  text: ({ id, text }) => ({ title: nameOfDocument(id), body: text }),
};

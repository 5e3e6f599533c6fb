import * as v from 'valibot';
import { Refusal } from '../../../kernel/refusal.ts';
import { counts } from '../../../ledger/event.ts';
import type { Evidence, View } from '../../../ledger/rules.ts';
import { defineCreation, type Topic } from '../../define.ts';
import { name } from '../../fields.ts';
import type { Kind } from '../../kind.ts';
import { digestOfWords } from '../words.ts';
import { isOwnerScope, type Lesson } from './model.ts';

/** Words that were sent to the owner. They have a record of their own so that a rule can look them up. */
export interface SentWords {
  id: string;
  lesson: string;
}

const SENT_WORDS: Kind<SentWords> = { prefix: 'sent', noun: 'sent wording', listedBy: 'muster knowledge list --all' };

export const wordsId = (text: string) => `${SENT_WORDS.prefix}-${digestOfWords(text)}`;
export const worded = (id: string) => `worded/${id}`;
export const STAYS_SENT = 'What was sent to the owner stays sent. It can be retired: muster knowledge retire';

export const wordsSent = defineCreation({
  type: 'lesson.words-sent',
  on: SENT_WORDS,
  data: v.object({ lesson: name }),
  permanent: STAYS_SENT,
  create: ({ lesson }, event): SentWords => ({ id: event.subject, lesson }),
  says: ({ lesson }) => `set the words of ${lesson} aside for the owner`,
});

export const sentWordsTopic: Topic<SentWords> = {
  kind: SENT_WORDS,
  events: [wordsSent],
  affected: (before, after) => [worded((before ?? after)?.id ?? '')],
};

export const alreadySent = (lesson: string) =>
  new Refusal('sent-to-owner', `Those words were sent to the owner as ${lesson}, and are theirs to keep or not.`, [
    `muster knowledge show ${lesson}`,
  ]);

export function requireUnsent(summary: string, view: View) {
  const sent = view.get<SentWords>(wordsId(summary));
  if (sent) throw alreadySent(sent.lesson);
}

const SPEAKS_FOR_OWNER =
  /\bowner(?: \w+){0,2} (?:wants?|prefers?|likes?|dislikes?|sa(?:id|ys)|approve[sd]|allow(?:s|ed)|agree[sd])\b|\bowner's (?:preference|wish|goal)/i;

/** Throws unless agents may settle this among themselves. */
export function requireAgentsOwn({ summary, scope }: Pick<Lesson, 'summary' | 'scope'>, view: View) {
  requireUnsent(summary, view);
  if (isOwnerScope(scope) || SPEAKS_FOR_OWNER.test(summary))
    throw new Refusal(
      'for-owner',
      'This lesson is about what the owner sets or wants, so it must be sent to them: add --for-owner --plain "<the same in everyday words>".',
      ['muster knowledge add --help'],
    );
}

export function requireEvidence(cites: string[], evidence: Evidence) {
  const exists = (cite: string) => {
    const [id = '', number] = cite.split('#');
    const entry = evidence.entry(id);
    // What lost a clash took place all the same.
    if (!entry || !(counts(entry) || entry.standing === 'clash')) return false;
    const { receipts } = entry.event.data;
    return number === undefined || (!!entry.event.sig && Array.isArray(receipts) && !!receipts[Number(number) - 1]);
  };
  const missing = cites.find((cite) => !exists(cite));
  if (cites.length === 0 || missing)
    throw new Refusal(
      'no-evidence',
      `A lesson must cite receipts or events that exist${missing ? `, and there is no ${missing}` : ''}.`,
      ['muster orient', 'muster log'],
    );
}

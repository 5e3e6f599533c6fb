import { topicOf } from '../../domain/topics.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { clip } from '../../kernel/text.ts';
import { eventLine, eventView } from '../project/event-view.ts';
import { definePage } from './page.ts';

const LONGEST_SHOWN = 20_000;
const bounded = (text: string) =>
  text.length > LONGEST_SHOWN ? `${clip(text, LONGEST_SHOWN)}\nAll of it: add --json` : text;

export const eventPage = definePage({
  read(id, state) {
    const entry = state.entry(id);
    if (!entry) throw new Refusal('not-found', `There is no event ${id}.`, ['muster log']);
    return { ...eventView(entry, state), signed: !!entry.event.sig, data: entry.event.data };
  },
  show: (event) => `${eventLine(event)}\n${event.type} ${bounded(JSON.stringify(event.data, null, 2))}`,
});

/** For a record whose kind has no page here: the words that search knows it by, or else its fields. */
export const recordPage = definePage({
  read(id, state) {
    const record = state.get(id) ?? { id };
    const topic = topicOf(id);
    return { id, kind: topic?.kind.noun, ...topic?.text?.(record), record };
  },
  show: ({ id, kind, title, body, record }) =>
    `${id}  ${kind}  ${title ?? ''}\n${bounded(body ?? JSON.stringify(record, null, 2))}`.trimEnd(),
});

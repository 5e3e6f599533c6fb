import { useLayoutEffect, useRef } from 'preact/hooks';
import { createStore } from './store.ts';

/** What was typed into forms that went away: their record was settled elsewhere, or their view was left. */
export const unsaved = createStore<string[]>([]);

const typing = new Set<{ text: string }>();

addEventListener('beforeunload', (event) => {
  if (unsaved.get().length > 0 || [...typing].some(({ text }) => text)) event.preventDefault();
});

/** Hands `text` to `unsaved` if its form goes. The form sets `taken` when it is sent or cancelled. */
export function useRescue(text: string) {
  const { current: form } = useRef({ text, taken: Promise.resolve(false) });
  form.text = text;
  useLayoutEffect(() => {
    typing.add(form);
    return () => {
      typing.delete(form);
      // A form often goes with its own first event, before the answer has come.
      form.taken.then((taken) => !taken && form.text && unsaved.set([...new Set([...unsaved.get(), form.text])]));
    };
  }, []);
  return form;
}

import { useEffect, useState } from 'preact/hooks';
import { type Notice, notice } from '../link/notice.ts';
import { route } from '../link/route.ts';
import { unsaved } from '../link/unsaved.ts';
import { Words } from '../parts/basics.tsx';
import { building } from '../parts/building.ts';
import { type Choice, Choices } from '../parts/choices.tsx';
import { Icon } from '../parts/icon.tsx';

const SHOWN_MS = { plain: 8000, withOffer: 30_000 };
const ICONS = { working: 'active', done: 'proven', attention: 'stopped' } as const;

const undoing = (events: string[]): Choice => ({
  label: 'Undo',
  async act(run) {
    for (const event of events) if (!(await run('undo', { event }, 'Undone'))) return false;
    return true;
  },
});

function Toast({ shown }: { shown: Notice }) {
  const { state, title, detail, undo, build, inInbox } = shown;
  const [pointedAt, setPointedAt] = useState(false);
  useEffect(() => {
    if (state !== 'done' || pointedAt) return;
    const timer = setTimeout(() => notice.set(undefined), SHOWN_MS[build || undo ? 'withOffer' : 'plain']);
    return () => clearTimeout(timer);
  }, [shown, pointedAt]);
  return (
    <div class="toast" onPointerEnter={() => setPointedAt(true)} onPointerLeave={() => setPointedAt(false)}>
      <Icon name={ICONS[state]} />
      <div class="grow">
        <b>{inInbox && route.get().view !== 'inbox' ? <a href="#/inbox">{title}</a> : title}</b>
        {detail && (
          <p class="muted">
            <Words text={detail} />
          </p>
        )}
      </div>
      <Choices key={title} of={[!!build && building(build, 'Build now'), undo && undoing(undo)]} />
      <button type="button" class="quiet" aria-label="Dismiss" onClick={() => notice.set(undefined)}>
        <Icon name="close" />
      </button>
    </div>
  );
}

const Unsaved = ({ text }: { text: string }) => (
  <section class="toast unsaved" aria-label="Not saved">
    <b>What you typed was not saved</b>
    <textarea aria-label="Your text" readOnly rows={4} value={text} />
    <div class="actions">
      <button type="button" onClick={() => navigator.clipboard.writeText(text)}>
        Copy
      </button>
      <button type="button" onClick={() => unsaved.set(unsaved.get().filter((other) => other !== text))}>
        Discard
      </button>
    </div>
  </section>
);

export function Toasts() {
  const shown = notice.use();
  return (
    <div class="toasts" role="status">
      {unsaved.use().map((text) => (
        <Unsaved key={text} text={text} />
      ))}
      {shown && <Toast shown={shown} />}
    </div>
  );
}

import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Parent } from './basics.tsx';

/** The browser's own dialog, which keeps focus inside, closes on Escape and gives focus back. */
export function Modal(props: Parent & { label: string; class: string; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const gone = useRef(false);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    return () => {
      // Its close event comes later, and would take the reader back from the link that they followed out of it.
      gone.current = true;
      shown?.close();
    };
  }, []);
  function dismiss(event: Event) {
    event.preventDefault();
    // A slip of the hand should not throw away what is being written.
    if (!dialog.current?.querySelector('textarea')?.value) props.onClose();
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a click outside does
    <dialog
      ref={dialog}
      class={props.class}
      aria-label={props.label}
      onCancel={dismiss}
      onClose={() => gone.current || props.onClose()}
      onClick={(event) => event.target === dialog.current && dismiss(event)}
    >
      <div>{props.children}</div>
    </dialog>
  );
}

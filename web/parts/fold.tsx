import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Parent } from './basics.tsx';

/** What is inside is neither drawn nor asked for until it is opened. */
export function Fold(props: Parent & { summary: ComponentChildren; open?: boolean; class?: string }) {
  const [open, setOpen] = useState(!!props.open);
  return (
    <details class={`fold ${props.class ?? ''}`} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {open && props.children}
    </details>
  );
}

import { useId, useState } from 'preact/hooks';
import type { Refused } from '../link/call.ts';
import { useRescue } from '../link/unsaved.ts';
import { Refusal } from './basics.tsx';

export interface Field<Key extends string> {
  name: Key;
  label: string;
  value?: string | undefined;
  /** With rows it takes several lines. */
  rows?: number;
  type?: 'password' | 'number';
  options?: string[];
  optional?: boolean;
}

interface Props<Key extends string> {
  fields: Field<Key>[];
  submit: string;
  action: { busy: boolean; error: Refused | undefined };
  /** What someone else has saved since the form was opened. */
  newer?: string | undefined;
  /** True if it was taken. */
  onSubmit(values: Record<Key, string>): Promise<boolean>;
  onClose(): void;
}

/** Refusals that the newer text, once it is shown, explains better. */
const OVERTAKEN: unknown[] = ['stale-edit', 'not-in-force'];

const focusFirst = (form: HTMLFormElement | null) => (form?.elements[0] as HTMLElement | undefined)?.focus();

function Control({ field, value, onValue }: { field: Field<string>; value: string; onValue(value: string): void }) {
  const { label, rows, type, options, optional } = field;
  const id = useId();
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }) => onValue(currentTarget.value);
  const shared = { id, value, required: !optional, onInput };
  return (
    <div>
      <label for={id}>{label}</label>
      {rows && <textarea rows={rows} {...shared} />}
      {options && (
        <select {...shared}>
          {options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      )}
      {!rows && !options && <input type={type as 'text'} step="any" autocomplete="off" {...shared} />}
    </div>
  );
}

/** What is typed stays as it is while the page changes around it, and after a refusal. */
export function Form<Key extends string>({ fields, submit, action, newer, onSubmit, onClose }: Props<Key>) {
  const blank = () => Object.fromEntries(fields.map(({ name, value }) => [name, value ?? ''])) as Record<Key, string>;
  const [values, setValues] = useState(blank);
  const typed = fields.filter(({ name, value = '', type }) => type !== 'password' && values[name] !== value);
  const rescue = useRescue(
    typed
      .map(({ name }) => values[name])
      .join('\n\n')
      .trim(),
  );
  async function send() {
    if (action.busy) return;
    rescue.taken = onSubmit(values);
    if (await rescue.taken) onClose();
  }
  function submitted(event: Event) {
    event.preventDefault();
    // Only the button that says so replaces the newer text: never a key that was about to be pressed anyway.
    if (newer === undefined) send();
  }
  function cancel() {
    rescue.taken = Promise.resolve(true);
    onClose();
  }
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLFormElement }) =>
    event.key === 'Enter' && (event.metaKey || event.ctrlKey) && event.currentTarget.requestSubmit();
  return (
    <form ref={focusFirst} class="form" onSubmit={submitted} onKeyDown={onKeyDown}>
      {fields.map((field) => (
        <Control
          key={field.name}
          field={field}
          value={values[field.name]}
          onValue={(value) => setValues((before) => ({ ...before, [field.name]: value }))}
        />
      ))}
      {newer !== undefined && (
        <div class="callout" role="alert">
          <b>It was changed elsewhere while you were editing. It now says:</b>
          <p class="newer">{newer}</p>
        </div>
      )}
      <Refusal error={newer !== undefined && OVERTAKEN.includes(action.error?.code) ? undefined : action.error} />
      <div class="actions">
        <button type="submit" class="primary" disabled={action.busy || newer !== undefined}>
          {submit}
        </button>
        <button type="button" onClick={cancel}>
          Cancel
        </button>
        {newer !== undefined && (
          <button type="button" disabled={action.busy} onClick={send}>
            Replace it with mine
          </button>
        )}
      </div>
    </form>
  );
}

import { useId, useState } from 'preact/hooks';
import type { Refused } from '../link/call.ts';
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
  /** True if it was taken. */
  onSubmit(values: Record<Key, string>): Promise<boolean>;
  onClose(): void;
}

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
export function Form<Key extends string>({ fields, submit, action, onSubmit, onClose }: Props<Key>) {
  const blank = () => Object.fromEntries(fields.map(({ name, value }) => [name, value ?? ''])) as Record<Key, string>;
  const [values, setValues] = useState(blank);
  async function send(event: Event) {
    event.preventDefault();
    if (!action.busy && (await onSubmit(values))) onClose();
  }
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLFormElement }) =>
    event.key === 'Enter' && (event.metaKey || event.ctrlKey) && event.currentTarget.requestSubmit();
  return (
    <form ref={focusFirst} class="form" onSubmit={send} onKeyDown={onKeyDown}>
      {fields.map((field) => (
        <Control
          key={field.name}
          field={field}
          value={values[field.name]}
          onValue={(value) => setValues((before) => ({ ...before, [field.name]: value }))}
        />
      ))}
      <Refusal error={action.error} />
      <div class="actions">
        <button type="submit" class="primary" disabled={action.busy}>
          {submit}
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
    </form>
  );
}

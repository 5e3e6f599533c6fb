import { useState } from 'preact/hooks';
import { useAction } from '../link/action.ts';
import { Refusal } from './basics.tsx';
import { type Field, Form } from './form.tsx';

export interface Choice {
  label: string;
  primary?: boolean;
  /** Asked first. Without any, the button acts at once. */
  fields?: Field<string>[];
  submit?: string;
  /** By a refusal's code, words for it that suit this form better than the terminal's. */
  refusals?: Record<string, string>;
  /** The latest version of the record that it edits. At most one choice of a row has it. */
  edits?: { version: string | number | undefined; text: string };
  act(run: ReturnType<typeof useAction>['run'], values: Record<string, string>): Promise<boolean>;
}

/** A row of buttons, each of which runs a command. */
export function Choices({ of, onToggle }: { of: (Choice | false | undefined)[]; onToggle?(asking: boolean): void }) {
  const action = useAction();
  // As it was when chosen, so that an edit names the version that it began from.
  const [chosen, setChosen] = useState<Choice>();
  function choose(choice: Choice | undefined) {
    action.forget();
    setChosen(choice);
    onToggle?.(!!choice);
  }
  function press(choice: Choice, { detail: clicks }: MouseEvent) {
    // The second half of a double click would land on whatever has moved up into the first one's place.
    if (clicks > 1) return;
    if (choice.fields) choose(choice);
    else choice.act(action.run, {});
  }
  const choices = of.filter((choice) => !!choice);
  const latest = chosen?.edits && choices.find(({ edits }) => edits && edits.version !== chosen.edits?.version);
  const message = action.error && chosen?.refusals?.[action.error.code];
  if (chosen?.fields)
    return (
      <Form
        fields={chosen.fields}
        submit={chosen.submit ?? chosen.label}
        action={message ? { ...action, error: { code: '', message, hints: [] } } : action}
        newer={latest?.edits?.text}
        onSubmit={(values) => (latest ?? chosen).act(action.run, values)}
        onClose={() => choose(undefined)}
      />
    );
  if (choices.length === 0) return null;
  return (
    <div class="choices">
      <Refusal error={action.error} />
      <div class="actions">
        {choices.map((choice) => (
          <button
            key={choice.label}
            type="button"
            class={choice.primary ? 'primary' : undefined}
            disabled={action.busy}
            onClick={(event) => press(choice, event)}
          >
            {choice.label}
          </button>
        ))}
      </div>
    </div>
  );
}

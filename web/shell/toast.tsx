import { useEffect } from 'preact/hooks';
import { notice, useAction } from '../link/action.ts';
import { Refusal } from '../parts/basics.tsx';
import { Icon } from '../parts/icon.tsx';

const SHOWN_MS = 8000;
const ICONS = { working: 'active', done: 'proven', attention: 'stopped' } as const;

export function Toast() {
  const shown = notice.use();
  const { run, error } = useAction();
  useEffect(() => {
    const timer = shown?.state === 'done' ? setTimeout(() => notice.set(undefined), SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  const undo = shown?.undo;
  return (
    <div role="status">
      {shown && (
        <div class="toast">
          <Icon name={ICONS[shown.state]} />
          <div class="grow">
            <b>{shown.title}</b>
            <p class="muted">{shown.detail}</p>
            {undo && <Refusal error={error} />}
          </div>
          {undo && (
            <button type="button" onClick={() => run('undo', { event: undo }, 'Undone')}>
              Undo
            </button>
          )}
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => notice.set(undefined)}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}

import { useEffect } from 'preact/hooks';
import { go } from '../link/route.ts';
import { VIEW_NAMES } from './views.ts';

/** `/` or Ctrl-K searches, and `g` followed by a view's initial goes there. */
export function useKeys(onSearch: () => void) {
  useEffect(() => {
    let before = '';
    function onKey(event: KeyboardEvent) {
      const { key, target, metaKey, ctrlKey, altKey } = event;
      const plain = !(metaKey || ctrlKey || altKey || (target as Element).closest('input, textarea, select'));
      const view = plain && before === 'g' && VIEW_NAMES.find((name) => name[0] === key);
      before = plain ? key : '';
      if (view) go(`#/${view}`);
      else if (plain ? key === '/' : key === 'k' && (metaKey || ctrlKey)) onSearch();
      else return;
      event.preventDefault();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}

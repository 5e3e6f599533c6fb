import { useState } from 'preact/hooks';
import { useQuery } from '../link/query.ts';
import { go, linkTo } from '../link/route.ts';
import { Icon } from '../parts/icon.tsx';
import { Modal } from '../parts/modal.tsx';

export function Search({ onClose }: { onClose(): void }) {
  const [words, setWords] = useState('');
  const [at, setAt] = useState(0);
  const { data } = useQuery('search', { query: [words], limit: 8 });
  const typedId = /^[a-z]{1,3}-(?=.*\d)\w+$/.exec(words.trim())?.[0];
  const hits = [
    ...(data?.items ?? []),
    ...(typedId ? [{ id: typedId, title: `Open ${typedId}`, kind: 'id', status: '' }] : []),
  ];
  function onKeyDown({ key }: KeyboardEvent) {
    if (key === 'ArrowDown' || key === 'ArrowUp')
      setAt((at + (key === 'ArrowUp' ? hits.length - 1 : 1)) % hits.length || 0);
    const hit = hits[at];
    if (key !== 'Enter' || !hit) return;
    onClose();
    go(linkTo(hit.id));
  }
  return (
    <Modal class="search" label="Search" onClose={onClose}>
      <label>
        <Icon name="search" />
        <input
          aria-label="Search"
          placeholder="Search units, briefs, decisions and lessons"
          onKeyDown={onKeyDown}
          onInput={({ currentTarget }) => {
            setWords(currentTarget.value);
            setAt(0);
          }}
        />
      </label>
      <ul class="rows">
        {hits.map(({ id, title, kind, status }, index) => (
          <li key={id} class={index === at ? 'chosen' : undefined}>
            <a class="grow" href={linkTo(id)} onClick={onClose}>
              {title}
            </a>
            <span class="muted">{[status, kind].filter(Boolean).join(' ')}</span>
          </li>
        ))}
      </ul>
      <p class="muted">
        {data && hits.length === 0 ? 'Nothing found. ' : ''}
        <kbd>g</kbd> then <kbd>i</kbd> <kbd>w</kbd> <kbd>t</kbd> <kbd>k</kbd> or <kbd>o</kbd> goes to a view.
      </p>
    </Modal>
  );
}

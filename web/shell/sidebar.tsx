import type { Pulse } from '../../src/surfaces/http/pulse.ts';
import { askPassphrase, lock } from '../link/key.ts';
import { capital } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';
import { VIEW_NAMES } from './views.ts';

const root = document.documentElement;
root.dataset.theme = localStorage.getItem('theme') ?? '';

/** Choosing the system's own theme goes back to following the system. */
function switchTheme() {
  const other = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
  root.dataset.theme = root.dataset.theme === other ? '' : other;
  localStorage.setItem('theme', root.dataset.theme);
}

const Count = ({ of }: { of: number | undefined }) => (of ? <span class="waiting">{of}</span> : null);

const Switcher = ({ project, projects }: Pulse) => (
  <>
    <button type="button" class="switcher quiet" popovertarget="projects" aria-label={`Project: ${project.name}`}>
      <img src="/icon.svg" width="22" height="22" alt="" />
      <b>{project.name}</b>
      <Icon name="chevrons" />
    </button>
    <nav id="projects" popover="auto" aria-label="Projects">
      {projects.map(({ id, name, root, waiting, why }) => (
        <a key={id} href={`/?project=${id}`} aria-current={id === project.id ? 'true' : undefined}>
          <span class="grow">
            <b>{name}</b>
            <small>{why ?? root}</small>
          </span>
          <Count of={waiting} />
        </a>
      ))}
    </nav>
  </>
);

function Authority({ now: { writer, key } }: { now: Pulse }) {
  const byOwner = writer.by === 'person';
  if (byOwner && key !== 'open')
    return (
      <button type="button" class="quiet authority" onClick={key === 'locked' ? askPassphrase : lock}>
        <Icon name={key === 'locked' ? 'lock' : 'key'} />
        <span>{key === 'locked' ? 'Unlock key' : 'Lock key'}</span>
      </button>
    );
  return (
    <p class="authority">
      <Icon name={byOwner ? 'key' : 'lock'} />
      <span>{byOwner ? `Signing as ${writer.actor}` : 'Agent’s authority'}</span>
    </p>
  );
}

export function Sidebar({ now, view, onSearch }: { now: Pulse; view: string; onSearch(): void }) {
  return (
    <aside class="sidebar">
      <Switcher {...now} />
      <button type="button" class="find" aria-label="Search" onClick={onSearch}>
        <Icon name="search" />
        <span class="grow">Search</span>
        <kbd>/</kbd>
      </button>
      <nav class="views" aria-label="Views">
        {VIEW_NAMES.map((name) => (
          <a key={name} href={`#/${name}`} aria-current={name === view ? 'page' : undefined}>
            <Icon name={name} />
            <span class="grow">{capital(name)}</span>
            {name === 'inbox' && <Count of={now.project.waiting} />}
          </a>
        ))}
      </nav>
      <footer>
        <Authority now={now} />
        <button type="button" class="quiet" aria-label="Switch between light and dark" onClick={switchTheme}>
          <Icon name="theme" />
        </button>
      </footer>
    </aside>
  );
}

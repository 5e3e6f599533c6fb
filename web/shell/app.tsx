import type { ComponentType } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Pulse } from '../../src/surfaces/http/pulse.ts';
import { Drawer } from '../drawer/drawer.tsx';
import { Inbox } from '../inbox/inbox.tsx';
import { Know } from '../know/know.tsx';
import { connection, pulse } from '../link/pulse.ts';
import { route } from '../link/route.ts';
import { Outcome } from '../outcome/outcome.tsx';
import { Strip } from '../outcome/strip.tsx';
import { Empty } from '../parts/basics.tsx';
import { Talk } from '../talk/talk.tsx';
import { Watch } from '../watch/watch.tsx';
import { useKeys } from './keys.ts';
import { Search } from './search.tsx';
import { Sidebar } from './sidebar.tsx';
import { Toasts } from './toast.tsx';
import { Unlock } from './unlock.tsx';
import { VIEW_NAMES, type ViewName } from './views.ts';

const VIEWS: Record<ViewName, ComponentType> = { inbox: Inbox, watch: Watch, talk: Talk, know: Know, outcome: Outcome };

const TROUBLES = {
  lost: ['Reconnecting', 'The server is not answering. This page goes on by itself once it is back.'],
  unpaired: ['This browser is not let in', 'Open the link that the dashboard printed. Each link works once.'],
  'no-project': ['No such project', 'This machine does not have the project that the address names.'],
} as const;

function Home({ now, trouble }: { now: Pulse; trouble: readonly string[] | undefined }) {
  const { view: named, query } = route.use();
  const [searching, setSearching] = useState(false);
  useKeys(() => setSearching(true));
  const view = VIEW_NAMES.find((name) => name === named) ?? 'watch';
  const View = VIEWS[view];
  const { name, waiting } = now.project;
  useLayoutEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ''}${name} · Muster`;
  }, [name, waiting]);
  return (
    <div class="home">
      <Sidebar now={now} view={view} onSearch={() => setSearching(true)} />
      <main>
        {trouble && (
          <p class="banner" role="alert">
            {trouble.join('. ')}
          </p>
        )}
        {now.writer.by !== 'person' && (
          <p class="banner">
            An agent or a script started this dashboard, so it cannot sign as the owner. For that, type{' '}
            <code>muster ui</code> at a terminal.
          </p>
        )}
        <Strip />
        <View />
      </main>
      {/* Nothing outside an open drawer can be reached, so the toasts move into it. */}
      {query.open ? (
        <Drawer id={query.open}>
          <Toasts />
        </Drawer>
      ) : (
        <Toasts />
      )}
      {searching && <Search onClose={() => setSearching(false)} />}
      <Unlock />
    </div>
  );
}

export function App() {
  const [state, now] = [connection.use(), pulse.use()];
  const trouble = state === 'live' || state === 'starting' ? undefined : TROUBLES[state];
  if (now) return <Home now={now} trouble={trouble} />;
  return (
    <main>
      {trouble && (
        <Empty icon="lock" title={trouble[0]} command="muster ui">
          {trouble[1]}
        </Empty>
      )}
    </main>
  );
}

import type { ComponentChildren, ComponentType } from 'preact';
import { route } from '../link/route.ts';
import { type Parent, Tabs } from '../parts/basics.tsx';
import { capital } from '../parts/format.ts';

export const View = (props: Parent & { title: string; aside?: ComponentChildren }) => (
  <>
    <header class="view-head">
      <h1>{props.title}</h1>
      {props.aside}
    </header>
    <div class="view-body">{props.children}</div>
  </>
);

/** A view with a tab for each of its parts. */
export function Parted({ view, parts }: { view: string; parts: Record<string, ComponentType> }) {
  const { part } = route.use();
  const all = Object.entries(parts);
  const [current = '', Part] = all.find(([key]) => key === part) ?? all[0] ?? [];
  const tabs = all.map(([key]): [string, string, string] => [key, capital(key), `#/${view}/${key}`]);
  return (
    <View title={capital(view)} aside={<Tabs label={`Parts of ${view}`} current={current} tabs={tabs} />}>
      {Part && <Part />}
    </View>
  );
}

import { createStore } from './store.ts';

function current() {
  const [path = '', query] = location.hash.replace(/^#\/?/, '').split('?');
  const [view = '', part = ''] = path.split('/');
  return { path, view, part, query: Object.fromEntries(new URLSearchParams(query)) };
}

export const route = createStore(current());
addEventListener('hashchange', () => route.set(current()));

/** The address of this view with some of its query changed. */
export function linkWith(changes: Record<string, string | undefined>) {
  const { path, query } = route.get();
  const kept = Object.entries({ ...query, ...changes }).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#/${path.startsWith('pair=') ? '' : path}${kept.length > 0 ? `?${new URLSearchParams(kept)}` : ''}`;
}

/** Any record opens in the drawer, over the view that is showing. */
export const linkTo = (id: string) =>
  ['outcome', 'trust'].includes(id) ? '#/outcome' : linkWith({ open: id.split('#')[0], tab: undefined });

export const go = (link: string) => location.assign(link);

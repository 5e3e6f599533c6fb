import type { Entry } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { Context } from '../../project/context.ts';
import { tryLocate } from '../../project/locate.ts';
import { defineCommand } from '../command.ts';
import { flag } from '../inputs.ts';
import { pageOf, paging, showPage } from '../paging.ts';
import { type EventView, eventLine, eventView } from './event-view.ts';

type Page = { limit: number; offset: number };
type Found = { items: (EventView & { project?: string; root?: string })[]; total: number };

const latest = (state: Reader, page: Page): Found => ({
  items: state.latest(page).map((entry) => eventView(entry, state)),
  total: state.length,
});

function clashes(state: Reader, { limit, offset }: Page): Found {
  const ids = state.clashes();
  return {
    items: ids.slice(offset, offset + limit).map((id) => eventView(state.entry(id) as Entry, state)),
    total: ids.length,
  };
}

async function acrossProjects({ session }: Context, find: typeof latest, { limit, offset }: Page): Promise<Found> {
  const { openProjects } = await import('../../project/known-projects.ts');
  const projects = await openProjects(session.env, tryLocate(session.cwd)?.repository.root);
  const found = projects.flatMap(({ project, state }) => {
    if (project.status === 'unreadable') session.say(`Left out ${project.root}: ${project.why}`);
    return state ? [{ project, ...find(state, { limit: offset + limit, offset: 0 }) }] : [];
  });
  const items = found.flatMap(({ project, items }) => {
    // A writer's time can be wrong; this keeps each project's own order all the same, and so keeps pages apart.
    let before = Number.POSITIVE_INFINITY;
    return items.map((item) => {
      before = Math.min(before, Date.parse(item.at) || 0);
      return { before, item: { ...item, project: project.name, root: project.root } };
    });
  });
  return {
    items: items
      .sort((a, b) => b.before - a.before)
      .slice(offset, offset + limit)
      .map(({ item }) => item),
    total: found.reduce((sum, { total }) => sum + total, 0),
  };
}

export default defineCommand({
  input: {
    workspace: flag("Across all of this machine's projects."),
    clashes: flag('Only events that clashed with one their writer had not seen.'),
    ...paging(20),
  },
  short: { n: 'limit' },
  help: 'Newest first. For the events of one record: muster show <id> --history',
  async run(input, context) {
    const find = input.clashes ? clashes : latest;
    const { items, total } = input.workspace
      ? await acrossProjects(context, find, input)
      : find(await context.read(), input);
    return pageOf(items, total, input, context);
  },
  show: (page) =>
    showPage(page, (item) => `${item.project ? `${item.project}  ` : ''}${eventLine(item)}`, 'No such events.'),
});

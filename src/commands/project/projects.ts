import { forgetProject, type KnownProject, knownProjects } from '../../project/known-projects.ts';
import { defineCommand } from '../command.ts';
import { flag } from '../inputs.ts';
import { pageOf, paging, showPage } from '../paging.ts';

const standingOf = ({ status, waiting, why }: KnownProject) =>
  ({ here: waiting ? `${waiting} waiting on you` : 'nothing waiting', gone: 'gone', unreadable: `unreadable: ${why}` })[
    status
  ];

export default defineCommand({
  impliedVerb: 'list',
  input: { forgetGone: flag('Take projects whose folder is gone off the list.'), ...paging() },
  help: 'A project is put on the list by "muster init" and "muster sync".',
  async run(input, context) {
    const { env } = context.session;
    const known = await knownProjects(env);
    const projects = known.filter(({ status }) => !input.forgetGone || status !== 'gone');
    for (const project of known) if (!projects.includes(project)) forgetProject(env, project.root);
    return pageOf(projects.slice(input.offset, input.offset + input.limit), projects.length, input, context);
  },
  show: (page) =>
    showPage(
      page,
      (project) => `${project.root}  ${standingOf(project)}`,
      'No projects yet. In a repository: muster init',
    ) +
    (page.items.some(({ status }) => status === 'gone')
      ? '\nTo drop those that are gone: muster projects --forget-gone'
      : ''),
});

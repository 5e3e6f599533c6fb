import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import * as v from 'valibot';
import { codeOf } from '../../kernel/refusal.ts';
import type { Context } from '../../project/context.ts';
import type { Location } from '../../project/locate.ts';
import { defineCommand } from '../command.ts';
import { choice, flag } from '../inputs.ts';
import { applyChanges, type Change, pathOf, planChange } from './connect/changes.ts';
import type { Edit } from './connect/edit.ts';
import { instructionsIn, type Launch, PROGRAMS, type Program, setupOf } from './connect/programs.ts';

const BY_NAME: Launch = { command: 'muster', args: [] };
const GUIDES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md'];

function launchFor({ session }: Context): Launch {
  // npx and npm scripts put a folder on PATH that the agent program will not have.
  const lasting = (session.env.PATH ?? '')
    .split(delimiter)
    .filter((dir) => isAbsolute(dir) && !dir.endsWith('node_modules/.bin'));
  if (lasting.some((dir) => existsSync(join(dir, BY_NAME.command)))) return BY_NAME;
  return { command: process.execPath, args: [join(import.meta.dirname, 'muster.js')] };
}

async function configuredPrograms(context: Context) {
  const { agent, roles } = await context.config();
  return PROGRAMS.filter((program) => program === agent || program === roles.worker);
}

function isThere(location: Location, edit: Edit) {
  try {
    const { before, after } = planChange(location, edit, 'remove');
    return before !== after;
  } catch (error) {
    if (codeOf(error)) return false;
    throw error;
  }
}

/** The block stays in a file that a program still connected reads. */
function guidesToClear(location: Location, leaving: readonly Program[]) {
  const inUse = PROGRAMS.filter((program) => !leaving.includes(program))
    .map((program) => setupOf(program, location.here.root, BY_NAME))
    .filter(({ server }) => isThere(location, server))
    .map(({ guide }) => pathOf(location, guide));
  return GUIDES.map(instructionsIn).filter((guide) => !inUse.includes(pathOf(location, guide)));
}

const actionOf = ({ before, after }: Change) =>
  before === after ? 'unchanged' : before === null ? 'created' : after === null ? 'deleted' : 'updated';

export default defineCommand({
  input: {
    program: v.optional(choice(`One of ${PROGRAMS.join(', ')}. Unless given, the agent in muster.yaml.`, PROGRAMS)),
    remove: flag('Take it back; with no program, for all of them.'),
  },
  positionals: ['program'],
  help: 'Writes a short block of instructions and registers the MCP server, in files of this project. For Claude Code it also adds a hook that loads the context and one that names uncovered criteria. Your own text stays as it is.',
  async run({ program, remove }, context) {
    const { location } = context;
    const programs = program ? [program] : remove ? PROGRAMS : await configuredPrograms(context);
    const launch = launchFor(context);
    const setups = programs.map((one) => setupOf(one, location.here.root, launch));
    const guides = setups.length > 0 ? setups.map(({ guide }) => guide) : [instructionsIn('AGENTS.md')];
    const edits = [
      ...(remove ? guidesToClear(location, programs) : guides),
      ...setups.flatMap(({ server, hooks }) => [server, ...(hooks ? [hooks] : [])]),
    ];
    const byPath = new Map(edits.map((edit) => [pathOf(location, edit), edit]));
    const changes = [...byPath.values()].map((edit) => planChange(location, edit, remove ? 'remove' : 'add'));
    applyChanges(location, changes);

    const notes = [
      ...setups.map(({ note }) => note),
      setups.length === 0 &&
        `No MCP server was registered. For that, name one of ${PROGRAMS.join(', ')}: muster connect claude`,
      setups.length > 0 &&
        launch !== BY_NAME &&
        '"muster" is not on PATH, so these files name this copy of it. Before you commit them, install it and connect again.',
    ];
    return {
      programs,
      removed: remove,
      files: changes
        .map((change) => ({ file: change.file, action: actionOf(change) }))
        .filter(({ action }) => !remove || action !== 'unchanged'),
      notes: remove ? [] : notes.filter((note) => typeof note === 'string'),
      next: remove ? undefined : context.commandLine({ remove: true }),
    };
  },
  show: ({ files, notes, next }) =>
    files.length === 0
      ? 'Nothing was connected.'
      : [
          ...files.map(({ file, action }) => `${action.padEnd(9)}  ${file}`),
          ...notes,
          ...(next ? [`To take it back: ${next}`] : []),
        ].join('\n'),
});

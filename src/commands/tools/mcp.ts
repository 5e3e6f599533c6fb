import { defineCommand } from '../command.ts';
import { flag } from '../inputs.ts';
import instructions from './instructions.md?raw';
import { surfacesOf } from './surfaces.ts';

// A client sends every tool to its model in every request, so only the daily round gets tools of its own.
const DAILY = [
  ...['context', 'search', 'show', 'decision add'],
  ...['list', 'show', 'add', 'start', 'report', 'cover', 'block', 'done'].map((verb) => `work ${verb}`),
];

export default defineCommand({
  input: { all: flag('Give every command a tool of its own, in place of one tool for the rarer ones.') },
  help: 'An agent program starts this itself. To register it with one: muster connect',
  async run({ all }, context) {
    await surfacesOf(context).mcp(context.session, all ? 'all' : DAILY, instructions);
    return {};
  },
  show: () => '',
});

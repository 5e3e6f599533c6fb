import { type Listing, listing } from '../command.ts';

export const toolCommands: Listing[] = [
  listing('connect', 'cli', 'Set an agent program up to use Muster in this project.', () => import('./connect.ts')),
  listing('mcp', 'cli', "Serve the agent's commands over MCP on stdio.", () => import('./mcp.ts')),
  listing('hook start', 'cli', "Claude Code's start hook: print the context.", () => import('./hook-start.ts')),
  listing('hook stop', 'cli', "Claude Code's stop hook: name what is uncovered.", () => import('./hook-stop.ts')),
  listing('completions', 'cli', 'Print completions for bash, zsh or fish.', () => import('./completions.ts')),
];

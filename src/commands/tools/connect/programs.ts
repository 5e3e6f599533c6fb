import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { shellWord } from '../../../kernel/text.ts';
import instructions from '../instructions.md?raw';
import { blockEdit } from './block-edit.ts';
import type { Edit } from './edit.ts';
import { jsonEdit, type Setting } from './json-edit.ts';

export const PROGRAMS = ['claude', 'codex', 'gemini', 'opencode'] as const;
export type Program = (typeof PROGRAMS)[number];

/** How to start Muster. */
export type Launch = { command: string; args: string[] };

// `work done` runs the whole gate.
const CALL_SECONDS = 3600;
const ANY = /^/;

export const instructionsIn = (file: string) =>
  blockEdit(file, (mark) => `<!-- ${mark} -->`, `## Muster\n\n${instructions}`);

/** A program reads only the first of these that exists, so making an earlier one would hide the user's. */
const firstOf = (root: string, ...files: [string, ...string[]]) =>
  files.find((file) => existsSync(join(root, file))) ?? files[0];

function codexServer({ command, args }: Launch): Edit {
  const muster = {
    command,
    args: [...args, 'mcp'],
    // Codex gives a server only the variables that are named.
    env_vars: ['MUSTER_ACTOR', 'MUSTER_HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME'],
    tool_timeout_sec: CALL_SECONDS,
  };
  const block = blockEdit('.codex/config.toml', (mark) => `# ${mark}`, stringify({ mcp_servers: { muster } }));
  return {
    ...block,
    add(text, eol) {
      const { mcp_servers: usersOwn } = parse(block.remove(text));
      if (typeof usersOwn === 'object' && 'muster' in usersOwn) return text;
      const added = block.add(text, eol);
      parse(added);
      return added;
    },
  };
}

function hook(event: string, verb: string, { command, args }: Launch): Setting {
  const line = [command, ...args, 'hook', verb].map(shellWord).join(' ');
  const ours = new RegExp(`^\\{"hooks":\\[\\{[^{}]*muster(\\.js'?)? hook ${verb}"[^{}]*\\}\\]\\}$`);
  return { path: ['hooks', event], listed: true, ours, value: { hooks: [{ type: 'command', command: line }] } };
}

interface Setup {
  guide: Edit;
  server: Edit;
  hooks?: Edit;
  /** What the program still needs from its user. */
  note: string;
}

export function setupOf(program: Program, root: string, launch: Launch): Setup {
  const stdio = { command: launch.command, args: [...launch.args, 'mcp'] };
  const server = (key: string, value: object): Setting => ({ path: [key, 'muster'], ours: ANY, value });
  const timeout = CALL_SECONDS * 1000;
  switch (program) {
    case 'claude':
      return {
        guide: instructionsIn(firstOf(root, 'CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md')),
        server: jsonEdit('.mcp.json', 'strict', [server('mcpServers', { ...stdio, alwaysLoad: true })]),
        hooks: jsonEdit('.claude/settings.json', 'strict', [
          { path: ['enabledMcpjsonServers'], listed: true, value: 'muster' },
          hook('SessionStart', 'start', launch),
          hook('Stop', 'stop', launch),
        ]),
        note: "Claude Code asks before it first uses Muster's tools; headless, give it --allowedTools mcp__muster.",
      };
    case 'codex':
      return {
        guide: instructionsIn('AGENTS.md'),
        server: codexServer(launch),
        note: `Codex reads .codex/config.toml once you trust this folder, and asks before it uses a tool; headless, give it -c 'mcp_servers.muster.default_tools_approval_mode="approve"'.`,
      };
    case 'gemini':
      return {
        guide: instructionsIn('AGENTS.md'),
        server: jsonEdit('.gemini/settings.json', 'comments', [
          server('mcpServers', { ...stdio, timeout }),
          { path: ['context', 'fileName'], value: ['GEMINI.md', 'AGENTS.md'] },
        ]),
        note: 'Gemini CLI reads .gemini/settings.json once you have told it to trust this folder.',
      };
    case 'opencode':
      return {
        guide: instructionsIn(firstOf(root, 'AGENTS.md', 'CLAUDE.md')),
        server: jsonEdit(
          firstOf(root, 'opencode.json', 'opencode.jsonc'),
          'comments',
          [server('mcp', { type: 'local', command: [stdio.command, ...stdio.args] })],
          // opencode would write this into the file itself, which would then outlive removal.
          { $schema: 'https://opencode.ai/config.json' },
        ),
        note: 'opencode finds it at its next start.',
      };
  }
}

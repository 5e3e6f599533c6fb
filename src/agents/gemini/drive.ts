import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { runAcp } from '../acp/start.ts';
import type { Driver } from '../program/types.ts';

const NEED_A_PERSON = ['ask_user', 'enter_plan_mode', 'exit_plan_mode'];
const CHANGE_THINGS = ['write_file', 'replace', 'invoke_agent'];

export const driveGemini: Driver = async ({ call, workspace, path, home, env, access, model, prompt }) => {
  const { readOnly, muster } = call.task;
  // Where it keeps its shell, it asks Muster before each command.
  const denied = [
    ...NEED_A_PERSON,
    ...(readOnly ? CHANGE_THINGS : []),
    ...(readOnly && !muster ? ['run_shell_command'] : []),
  ];
  const policies = join(home, 'policies');
  await mkdir(policies);
  await writeFile(
    join(policies, 'muster.toml'),
    stringify({ rule: [{ toolName: denied, decision: 'deny', priority: 999 }] }),
  );
  return runAcp(
    call,
    workspace,
    {
      argv: [
        path,
        ...['--acp', '--extensions=none', '--allowed-mcp-server-names=none'],
        ...[`--policy=${policies}`, `--policy=${join(home, '.gemini/policies')}`],
        ...(model ? [`--model=${model}`] : []),
      ],
      env: {
        ...env,
        // In a folder that it does not trust, it loads no settings, hooks or MCP servers, and asks Muster before it acts.
        GEMINI_CLI_TRUST_WORKSPACE: 'false',
        GEMINI_CLI_NO_RELAUNCH: 'true',
        NO_BROWSER: 'true',
        ...(workspace.protection !== 'off' && { GEMINI_SANDBOX: 'false' }),
      },
      access,
    },
    { prompt },
  );
};

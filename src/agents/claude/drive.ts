import { MOST_EVENT_BYTES } from '../events.ts';
import { asObjectSchema } from '../object-schema.ts';
import type { Driver } from '../program/types.ts';
import { followClaude } from './events.ts';

const READING = 'Read,Grep,Glob';
const BUILDING = `${READING},Bash,WebFetch,WebSearch`;
// Left out of the allowed tools, so that the permission mode keeps them to the worktree.
const EDITING = 'Edit,Write,NotebookEdit';

export const driveClaude: Driver = async ({ call, workspace, path, env, access, model, prompt }) => {
  const { readOnly, muster, answerSchema, limits } = call.task;
  const wanted = answerSchema && asObjectSchema(answerSchema);
  const follow = followClaude(call, wanted?.unwrap);
  const running = call.start(workspace, {
    argv: [
      path,
      ...['--print', '--output-format=stream-json', '--verbose', '--include-partial-messages'],
      ...['--setting-sources=user', '--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
      ...(readOnly
        ? [
            '--permission-mode=dontAsk',
            `--tools=${READING}${muster ? ',Bash' : ''}`,
            `--allowedTools=${READING}${muster ? `,Bash(${muster}:*)` : ''}`,
          ]
        : ['--permission-mode=acceptEdits', `--tools=${BUILDING},${EDITING}`, `--allowedTools=${BUILDING}`]),
      // One sandbox does not start inside another.
      ...(workspace.protection === 'off' ? [] : ['--settings={"sandbox":{"enabled":false}}']),
      ...(model ? [`--model=${model}`] : []),
      ...(limits.usd === undefined ? [] : [`--max-budget-usd=${Math.max(limits.usd, 0.0001).toFixed(4)}`]),
      ...(wanted ? [`--json-schema=${JSON.stringify(wanted.schema)}`] : []),
    ],
    env: { ...env, CLAUDE_CODE_TMPDIR: workspace.temp, CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' },
    access,
    input: { text: prompt },
    maxLineBytes: MOST_EVENT_BYTES,
    onLine: (line, source) => source === 'stdout' && follow(line),
  });
  return call.outcome(await running.result);
};

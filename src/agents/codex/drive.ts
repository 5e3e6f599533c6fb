import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { answerInMessage } from '../answer.ts';
import { MOST_EVENT_BYTES } from '../events.ts';
import { handOver } from '../hand-over.ts';
import { asObjectSchema } from '../object-schema.ts';
import { inquire } from '../program/inquire.ts';
import type { Driver, Run } from '../program/types.ts';
import { followCodex } from './events.ts';
import { tokenMeter } from './meter.ts';
import { strictSchema } from './strict-schema.ts';

const METER_EVERY_MS = 1000;

function answerFormat(answerSchema: object) {
  const { schema, unwrap } = asObjectSchema(answerSchema);
  const strict = strictSchema(schema);
  function answerIn(message: string) {
    const given = answerInMessage(message);
    return given.answer === undefined ? given : { answer: unwrap(strict.restore(given.answer)) };
  }
  return { schema: strict.schema, answerIn };
}

/** Codex's own sandbox does not start inside Muster's, nor in many containers, and it then fails every command. */
async function sandboxMode({ call, workspace, path, home, owner }: Run, env: Record<string, string>) {
  const tryIt = () => inquire([path, 'sandbox', '--', 'true'], home, owner, env);
  if (workspace.protection !== 'off' || !(await tryIt()).ok) return 'danger-full-access';
  // Its read-only mode also closes the socket that Muster listens on. What is written to the checkout is thrown away.
  return call.task.readOnly && !call.task.muster ? 'read-only' : 'workspace-write';
}

export const driveCodex: Driver = async (run) => {
  const { call, workspace, path, home, access, model, prompt } = run;
  const format = call.task.answerSchema && answerFormat(call.task.answerSchema);
  // Codex sets up no helper programs when its home is inside its TMPDIR. Its commands get the usual one back.
  const env = { ...run.env, TMPDIR: join(home, 'own-temp') };
  await mkdir(env.TMPDIR);
  const settings = {
    'shell_environment_policy.set.TMPDIR': workspace.temp,
    approval_policy: 'never',
    // A login shell would reset PATH.
    allow_login_shell: false,
    'features.shell_snapshot': false,
    'sandbox_workspace_write.network_access': true,
    'sandbox_workspace_write.writable_roots': [workspace.temp],
    // Connected accounts can push and post.
    'features.apps': false,
    'features.plugins': false,
    ...(call.task.role === 'reviewer' && { project_doc_max_bytes: 0 }),
  };

  const follow = followCodex(call, format?.answerIn);
  const running = call.start(workspace, {
    argv: [
      path,
      ...['exec', '--json', '--skip-git-repo-check', `--sandbox=${await sandboxMode(run, env)}`],
      ...Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${JSON.stringify(value)}`]),
      ...(model ? [`--model=${model}`] : []),
      ...(format ? [`--output-schema=${await handOver(workspace, 'schema.json', format.schema)}`] : []),
      '-',
    ],
    env,
    access,
    input: { text: prompt },
    maxLineBytes: MOST_EVENT_BYTES,
    onLine: (line, source) => source === 'stdout' && follow(line),
  });
  const tokensSoFar = tokenMeter(home);
  const meter = () => call.used({ tokens: tokensSoFar() });
  const metering = setInterval(meter, METER_EVERY_MS);
  const result = await running.result;
  clearInterval(metering);
  meter();
  return call.outcome(result);
};

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse } from 'yaml';
import { sha256 } from '../../src/kernel/digest.ts';
import { cleanEnvironment } from './muster.ts';
import { strangerAt } from './published.ts';
import { scratchDir } from './scratch.ts';

export const ACTIONS = join(import.meta.dirname, '../../action');
export const readYaml = (path: string) => parse(readFileSync(join(ACTIONS, path), 'utf8'));

/** The few expressions in use are JavaScript too, once their paths are looked up. */
function evaluate(expression: string, contexts: object) {
  const lookUp = (path: string) => path.split('.').reduce((value: any, key) => value?.[key], contexts) ?? '';
  const code = expression.replace(/\b\w+(\.[\w-]+)+/g, (path) => JSON.stringify(lookUp(path)));
  return new Function('always', `return ${code}`)(() => true);
}

const filled = (values: object = {}, contexts: object): Record<string, string> =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      String(value).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, contexts)),
    ]),
  );

/** Stands in for actions/attest: the Statement that it would sign, unsigned. */
export function statementOf(inputs: Record<string, string>) {
  const subject = inputs['subject-path'].trim().split('\n');
  return {
    subject: subject.map((path) => ({ digest: { sha256: sha256(readFileSync(path)) } })),
    predicateType: inputs['predicate-type'],
    predicate: JSON.parse(readFileSync(inputs['predicate-path'], 'utf8')),
  };
}

export interface JobOptions {
  needs?: object;
  /** Changes the job as the example has it. */
  edit?(job: any): void;
  env?: Record<string, string>;
  /** Gives the Statement, or nothing if it made none. Throws if it failed. */
  attest?(inputs: Record<string, string>): object | undefined;
}

/** Runs one job of the example workflow on a clone of `url`, with the steps of its Action as they are written. */
export async function runJob(url: string, name: string, { needs, edit, env, attest = statementOf }: JobOptions = {}) {
  const job = readYaml('example.yml').jobs[name];
  edit?.(job);
  const [checkout, use] = job.steps;
  const clone = strangerAt(url, ...(checkout.with['fetch-depth'] === 0 ? [] : ['--depth=1']));
  const folder = /action\/(\w+)@/.exec(use.uses)[1];
  const action = readYaml(`${folder}/action.yml`);
  const temp = scratchDir();
  const outer = { needs, github: { token: 'made-up', event: { repository: { default_branch: 'main' } } } };
  const defaults = Object.entries<any>(action.inputs).map(([key, input]) => [key, input.default ?? '']);
  const inputs = filled({ ...Object.fromEntries(defaults), ...use.with }, outer);
  const contexts = { ...outer, inputs, runner: { environment: 'self-hosted', os: 'Linux' }, steps: {} };
  const variables = {
    ...cleanEnvironment(clone.home),
    ...{ GITHUB_ACTION_PATH: join(ACTIONS, folder), GITHUB_OUTPUT: join(temp, 'output'), RUNNER_TEMP: temp },
    ...{ GITHUB_EVENT_NAME: 'push', GITHUB_REF: 'refs/heads/main', GITHUB_SHA: clone.git('rev-parse', 'HEAD') },
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_WORKFLOW_REF: 'acme/shop/.github/workflows/muster.yml@refs/heads/main',
    ...(job.permissions['id-token'] === 'write' && { ACTIONS_ID_TOKEN_REQUEST_URL: 'made-up' }),
    ...env,
  };
  const result = { green: true, log: '', statement: undefined as any };

  async function runStep(step: any) {
    if (step.uses) {
      result.statement = attest(filled(step.with, contexts));
      const payload = result.statement && Buffer.from(JSON.stringify(result.statement)).toString('base64');
      writeFileSync(join(temp, 'bundle.json'), payload ? JSON.stringify({ dsseEnvelope: { payload } }) : '');
      return { 'bundle-path': join(temp, 'bundle.json') };
    }
    writeFileSync(variables.GITHUB_OUTPUT, '');
    const { all } = await execa('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
      ...{ cwd: clone.root, all: true, stdin: 'ignore', extendEnv: false },
      env: { ...variables, ...filled(step.env, contexts) },
    });
    result.log += all;
    const lines = readFileSync(variables.GITHUB_OUTPUT, 'utf8').matchAll(/^(.*?)=(.*)$/gm);
    return Object.fromEntries([...lines].map(([, key, value]) => [key, value]));
  }

  for (const step of action.runs.steps) {
    const due = (result.green || step.if?.includes('always()')) && evaluate(step.if ?? 'true', contexts);
    if (!due) continue;
    contexts.steps[step.id] = await runStep(step).then(
      (outputs) => ({ outcome: 'success', outputs }),
      (error) => {
        Object.assign(result, { green: false, log: result.log + (error.all ?? error.message) });
        return { outcome: 'failure' };
      },
    );
  }
  const declared = Object.entries<any>(action.outputs ?? {}).map(([key, { value }]) => [key, value]);
  const steps = { [use.id]: { outputs: filled(Object.fromEntries(declared), contexts) } };
  return { ...result, outputs: filled(job.outputs, { steps }) };
}

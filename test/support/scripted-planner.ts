import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { shellWord } from '../../src/kernel/text.ts';
import { scratchProject } from './muster.ts';

/** A unit as the planner answers it, with the `files` that its worker writes. */
export interface ScriptedUnit {
  key: string;
  outcome: string;
  criteria: object[];
  files?: Record<string, string>;
  [field: string]: any;
}

export interface ScriptedPlan {
  requirements: { quote: string; units: string[] }[];
  units: ScriptedUnit[];
  [field: string]: any;
}

export interface Turn {
  role: string;
  prompt: string;
  /** How many calls this role has had before. */
  earlier: number;
  /** What the role would have answered. */
  usual: any;
}

/** Gives an answer; or a string, which is written as it is; or `{sh}`, a script to run instead. */
export type Override = (turn: Turn) => any;

export const PROJECT = {
  'package.json': '{"type":"module"}\n',
  'src/index.js': 'export const name = "words";\n',
  'test/index.test.js': `import assert from 'node:assert/strict';
import test from 'node:test';
import { name } from '../src/index.js';
test('has a name', () => assert.equal(name, 'words'));
`,
};

/** A unit of PROJECT that adds the function `key`, which turns "ab" into `result`. */
function functionUnit(key: string, body: string, result: string, after: string[] = []): ScriptedUnit {
  const imports = after.map((other) => `import { ${other} } from './${other}.js';\n`).join('');
  const files = {
    [`src/${key}.js`]: `${imports}export function ${key}(text) {\n  return ${body};\n}\n`,
    [`test/${key}.test.js`]: `import assert from 'node:assert/strict';
import test from 'node:test';
import { ${key} } from '../src/${key}.js';
test('${key}', () => assert.equal(${key}('ab'), '${result}'));
`,
  };
  const criteria = [{ text: `${key}("ab") gives "${result}"`, check: `node --test test/${key}.test.js` }];
  return { key, outcome: `Add ${key}`, criteria, after, touches: Object.keys(files), files };
}

export const SHOUT = functionUnit('shout', 'text.toUpperCase()', 'AB');
export const TWICE = functionUnit('twice', 'text + text', 'abab');
export const CHEER = functionUnit('cheer', "shout(text) + '!'", 'AB!', ['shout']);

/** One requirement for each unit, quoting "Add <key>". */
export const planOf = (...units: ScriptedUnit[]): ScriptedPlan => ({
  requirements: units.map(({ key }) => ({ quote: `Add ${key}`, units: [key] })),
  units,
});
export const briefFor = (...units: ScriptedUnit[]) => units.map(({ key }) => `Add ${key}.`).join(' ');

const idsIn = (prompt: string, letter: string) =>
  [...new Set(prompt.match(new RegExp(`(?<="id": ")${letter}\\d+`, 'g')))] as string[];

const writing = (files: Record<string, string> = {}) =>
  Object.entries(files)
    .map(([path, text]) => `mkdir -p ${shellWord(dirname(path))} && printf %s ${shellWord(text)} > ${shellWord(path)}`)
    .join(' && ');

const OPENINGS = {
  ideator: 'You are reading a brief before',
  planner: 'You are planning a brief',
  scorer: 'Another agent has turned a brief into a plan',
  auditor: 'This plan is about to be built',
  closer: 'Coding agents have built a brief',
  poster: 'Draft posts about work',
  supervisor: 'You supervise the coding agents',
  worker: 'You are building one unit',
};

/** For a scripted model, which sees no MUSTER_ROLE. */
export const roleOf = (prompt: string) =>
  Object.entries(OPENINGS).find(([, opening]) => prompt.includes(opening))?.[0] ?? 'reviewer';

/** A valid answer for each role, and for a worker the shell command that does its work. */
export function usualReply(plan: ScriptedPlan, role: string, prompt: string): { answer: object; work?: string } {
  if (role === 'worker') {
    const unit = plan.units.find(({ outcome }) => prompt.includes(`)\n\n${outcome}\n`));
    return { answer: { status: 'done', summary: 'Built it.' }, work: writing(unit?.files) };
  }
  const kinds = prompt.match(/(?<=^- `)(?:blog|linkedin|x)(?=`)/gm) ?? [];
  const answers = {
    ideator: { flags: [] },
    planner: { ...plan, units: plan.units.map(({ files: _, ...unit }) => unit) },
    scorer: {
      ratings: idsIn(prompt, 'r').map((requirement) => ({ requirement, rating: 'full' })),
      background: idsIn(prompt, 'p'),
    },
    auditor: {},
    supervisor: {},
    closer: { gaps: [] },
    poster: { drafts: kinds.map((kind) => ({ kind, text: `A scripted ${kind} draft.` })) },
    reviewer: {
      verdict: 'approve',
      criteria: [...new Set(prompt.match(/(?<=^### )c\d+/gm))].map((criterion) => ({
        criterion,
        met: true,
        why: 'Seen.',
      })),
    },
  };
  return { answer: answers[role] };
}

// The sandbox lets it write nothing that a test could read later, so it asks the test's process what to do.
const CLIENT = `const body = JSON.stringify({ role: process.env.MUSTER_ROLE, prompt: fs.readFileSync(0, "utf8") });
http.request(process.argv[1], { method: "POST" }, (reply) => reply.pipe(process.stdout)).end(body)`;

/** A `command` agent that takes `plan` through every role. `plan` and `overrides` can be changed between commands. */
export async function scriptedPlanner(plan: ScriptedPlan, overrides: Record<string, Override> = {}) {
  const calls: { role: string; prompt: string }[] = [];
  const promptsOf = (role: string) => calls.filter((call) => call.role === role).map(({ prompt }) => prompt);
  const server = createServer(async (request, response) => {
    const { role, prompt } = (await json(request)) as any;
    const earlier = promptsOf(role).length;
    calls.push({ role, prompt });
    const { answer: usual, work } = usualReply(planner.plan, role, prompt);
    const reply = (await planner.overrides[role]?.({ role, prompt, earlier, usual })) ?? usual;
    const answer = typeof reply === 'string' ? reply : JSON.stringify(reply);
    response.end(reply.sh ?? `${work ?? ''}\nprintf %s ${shellWord(answer)} > "$MUSTER_RESULT"\n`);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const agent = { command: `node -e '${CLIENT}' ${url} | sh` };
  const planner = { plan, overrides, agent, calls, promptsOf, roles: () => calls.map(({ role }) => role) };
  return planner;
}

/** PROJECT, set up by its owner, with a scripted planner for its agent. */
export async function plannedProject(plan: ScriptedPlan, overrides?: Record<string, Override>, config: object = {}) {
  const planner = await scriptedPlanner(plan, overrides);
  const settings = { agent: planner.agent, suite: 'node --test', ...config };
  return { planner, settings, muster: await scratchProject(PROJECT, settings) };
}

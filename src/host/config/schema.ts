import * as v from 'valibot';

const about = <Schema extends v.GenericSchema>(description: string, schema: Schema) =>
  v.pipe(schema, v.description<v.InferOutput<Schema>, string>(description));
const words = v.pipe(v.string(), v.nonEmpty('must not be empty'));
const whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const amount = v.pipe(v.number(), v.gtValue(0), v.maxValue(1e12));
// Timers overflow after 24 days; a week is longer than any one step should take.
const minutes = v.pipe(v.number(), v.gtValue(0), v.maxValue(7 * 24 * 60));

export const AGENT_PROGRAMS = ['claude', 'codex', 'gemini', 'opencode'] as const;
export const ROLES = ['planner', 'worker', 'reviewer', 'supervisor'] as const;

const agent = v.union(
  [v.picklist(AGENT_PROGRAMS), v.strictObject({ acp: words }), v.strictObject({ command: words })],
  `must be ${AGENT_PROGRAMS.join(', ')}, {acp: "<command>"} or {command: "<shell command>"}`,
);

const caps = (usd: number, tokens: number, time: number) =>
  v.strictObject({
    usd: v.optional(about('Dollars, as far as the agent reports them.', amount), usd),
    tokens: v.optional(about('Input and output tokens, cached ones included.', amount), tokens),
    minutes: v.optional(about('Time during which an agent was running.', minutes), time),
  });

export const configSchema = v.strictObject({
  agent: v.optional(about('The agent for every role that names no profile.', agent)),
  profiles: v.optional(
    about(
      'Named agents, each with an optional model.',
      v.record(words, v.strictObject({ agent: v.optional(agent), model: v.optional(words) })),
    ),
    {},
  ),
  roles: v.optional(
    v.strictObject({
      planner: v.optional(about('The profile that plans.', words)),
      worker: v.optional(about('The profile that builds.', words)),
      reviewer: v.optional(about('The profile that scores plans and reviews diffs.', words)),
      supervisor: v.optional(about('The profile that draws lessons, proposes briefs and talks.', words)),
      last_attempt: v.optional(about("A stronger profile for a unit's last attempt.", words)),
    }),
    {},
  ),
  agent_state: v.optional(
    about(
      'Folders outside the worktree that a command or acp agent may read and write, such as ~/.aider.',
      v.array(words),
    ),
    [],
  ),
  billing: v.optional(
    about('With both a login and an API key at hand, which one agents use.', v.picklist(['login', 'api-key'])),
    'login',
  ),
  suite: v.optional(about('Runs the whole test suite.', words)),
  setup: v.optional(about('Makes a fresh worktree runnable.', words)),
  copy: v.optional(
    about('Ignored files that checks need. They are copied in and never committed.', v.array(words)),
    [],
  ),
  env: v.optional(
    about('Names of further environment variables to pass to agents, setup and checks.', v.array(words)),
    [],
  ),
  parallel: v.optional(about('Agents that run at once.', whole(1, 256)), 4),
  attempts: v.optional(about('Attempts per unit over its whole life.', whole(1, 100)), 3),
  review: v.optional(about('Whether a second agent reviews each diff.', v.boolean()), true),
  supervise: v.optional(
    about('Whether an agent draws lessons after a run with failures or repairs.', v.boolean()),
    true,
  ),
  sandbox: v.optional(
    about('Whether agents, setup and checks are confined.', v.picklist(['required', 'off'])),
    'required',
  ),
  layers: v.optional(about('Parts of the product that each plan must serve or skip.', v.array(words)), []),
  verify: v.optional(
    v.strictObject({
      threshold: v.optional(
        about('The least score at which a plan runs.', v.pipe(v.number(), v.minValue(0), v.maxValue(100))),
        90,
      ),
    }),
    {},
  ),
  delivery: v.optional(
    v.strictObject({
      mode: v.optional(about('Move the base branch, or open a pull request.', v.picklist(['merge', 'pr'])), 'merge'),
    }),
    {},
  ),
  budget: v.optional(about('Caps per brief.', caps(20, 20_000_000, 120)), {}),
  unit_budget: v.optional(about('Caps per unit.', caps(10, 10_000_000, 60)), {}),
  timeouts: v.optional(
    v.strictObject({
      agent_minutes: v.optional(about('One agent call.', minutes), 30),
      idle_minutes: v.optional(about('An agent that prints nothing.', minutes), 10),
      check_minutes: v.optional(about('One run of setup, the suite or a check.', minutes), 15),
      commit_minutes: v.optional(about('Commit hooks, and signing a commit.', minutes), 1),
      silence_minutes: v.optional(
        about('A fleet worker that sends no word, before its job goes to another.', minutes),
        1,
      ),
    }),
    {},
  ),
  tests: v.optional(about("Globs of test files, in place of each language's conventions.", v.array(words))),
  policy: v.optional(
    v.strictObject({
      blocked_paths: v.optional(about('Globs that no diff may touch, besides the built-in ones.', v.array(words)), []),
      blocked_commands: v.optional(
        about('Commands that no agent may run, besides the built-in ones.', v.array(words)),
        [],
      ),
    }),
    {},
  ),
  post: v.optional(about('Posts to draft after a clean `go`.', v.array(v.picklist(['blog', 'linkedin', 'x']))), []),
});

export type Config = v.InferOutput<typeof configSchema>;
export type AgentSpec = v.InferOutput<typeof agent>;
export type Role = (typeof ROLES)[number];

/** A config with every default filled in. */
export const configWith = (given: v.InferInput<typeof configSchema> = {}): Config => v.parse(configSchema, given);

export const inMs = (minutes: number) => Math.round(minutes * 60_000);

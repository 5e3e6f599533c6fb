import * as v from 'valibot';
import { answerSchemaOf } from '../agents/ask.ts';
import type { Agent, AgentOutcome, AgentTask } from '../agents/types.ts';
import type { Finding } from '../domain/proof/finding.ts';
import type { Work } from '../domain/work/model.ts';
import { treeOf } from '../host/git/objects.ts';
import { applyChange } from '../host/git/trees.ts';
import { SetupFailed, type Workshop, type Workspace } from '../host/workspace/types.ts';
import { fillTemplate, lastPart } from '../kernel/text.ts';
import { saveWork } from '../site/saved-work.ts';
import { section } from './briefing.ts';
import workerPrompt from './prompts/worker.md?raw';

const answerSchema = v.object({
  status: v.picklist(['done', 'blocked', 'criterion-wrong', 'needs-exemption']),
  summary: v.optional(v.string()),
  covered: v.optional(
    v.pipe(
      v.array(v.object({ criterion: v.string(), how: v.string() })),
      v.description('For each criterion that has no command and that you met: its label, such as c2, and how.'),
    ),
  ),
});

// A script that was written without the schema has these names for it, and the owner should still get its words.
const words = v.fallback(v.optional(v.string()), undefined);
const understood = v.pipe(
  v.object({ ...answerSchema.entries, reason: words, why: words, message: words }),
  v.transform(({ reason, why, message, ...answer }) => ({
    ...answer,
    summary: answer.summary ?? reason ?? why ?? message,
  })),
);

export interface Assignment {
  unit: string;
  briefing: string;
  /** The commit to build on. */
  parent: string;
  /** What earlier attempts left, to be carried over. */
  earlier?: Work;
}

export interface Attempted extends Omit<AgentOutcome, 'answer'> {
  answer?: v.InferOutput<typeof answerSchema>;
  work: Work;
  changed: boolean;
  /** What the project's pre-commit hook has against the work. */
  hook?: Finding;
}

export interface Means {
  workshop: Workshop;
  agent: Agent;
  task: Pick<AgentTask, 'limits' | 'signal' | 'onActivity' | 'onSpend'>;
  /** Gives the agent a way to call Muster. */
  connect(workspace: Workspace): Promise<{ command: string; close(): void }>;
}

function carriedOver({ earlier }: Assignment, conflicts: string[]) {
  if (!earlier) return '';
  const lost = `These files were changed by others meanwhile, so they hold the others' version and lack the earlier edits: ${conflicts.join(', ')}. See those edits with \`git diff ${earlier.parent} ${earlier.commit}\`, and make them again so that both changes work.`;
  return section(
    'Earlier work',
    `An earlier attempt's changes are already in the folder: see \`git status\`. Build on them, or undo what is wrong.${conflicts.length > 0 ? `\n\n${lost}` : ''}`,
  );
}

/** The earlier attempt may be what broke setup, and then the worker needs a folder to mend it in. */
async function openFor({ unit, parent, earlier }: Assignment, content: string, workshop: Workshop) {
  const checkout = { content, head: parent, label: unit };
  try {
    return await workshop.open(checkout);
  } catch (error) {
    if (!(error instanceof SetupFailed) || !earlier) throw error;
    return workshop.open({ ...checkout, setup: false });
  }
}

/** A hook that fails with nothing changed cannot run here, which is no fault of the worker's. */
async function objectionOfHook(workspace: Workspace, parent: string, workshop: Workshop): Promise<Finding | undefined> {
  const result = await workspace.runCommitHooks();
  if (!result || result.exitCode === 0) return undefined;
  const finding = { step: 'policy', output: lastPart(result.tail, 4000) } as const;
  if (result.ending === 'timeout')
    return {
      ...finding,
      code: 'commit-hook-hung',
      remedy: 'unverifiable',
      message: "The project's pre-commit hook did not finish; it may be waiting for input.",
      advice: 'Make it run unattended, or raise timeouts.commit_minutes.',
    };
  const clean = await workshop.open({ content: parent, head: parent });
  const alone = await clean.runCommitHooks().finally(clean.close);
  if (alone && alone.exitCode !== 0 && alone.tail === result.tail) return undefined;
  return {
    ...finding,
    code: 'commit-hook',
    remedy: 'repair',
    message: "The project's pre-commit hook refuses the change.",
    advice: 'Put right what it reports.',
  };
}

/** One worker's turn at a unit. It writes no events. Call `discard` once the result is recorded, so that a kill loses nothing. */
export async function attempt(assignment: Assignment, { workshop, agent, task, connect }: Means) {
  const { repository, config } = workshop;
  const { unit, parent, earlier } = assignment;
  const start =
    earlier && (await applyChange(repository, { onto: parent, base: earlier.parent, commit: earlier.commit }));
  const workspace = await openFor(assignment, start?.tree ?? parent, workshop);
  const bridge = await connect(workspace);
  const prompt = fillTemplate(workerPrompt, {
    briefing: assignment.briefing,
    carried: carriedOver(assignment, start?.conflicts ?? []),
    suite: config.suite ? ` It also runs the whole suite, \`${config.suite}\`.` : '',
    muster: bridge.command,
    unit,
  });
  const outcome = await agent
    .run(
      { ...task, role: 'worker', unit, prompt, readOnly: false, answerSchema: answerSchemaOf(answerSchema) },
      workspace,
    )
    .finally(bridge.close);

  // A missing or malformed answer costs nothing: the files are what is judged.
  const parsed = v.safeParse(understood, outcome.answer);
  const answer = parsed.success ? parsed.output : undefined;
  const finished = outcome.ending === 'finished' && (answer?.status ?? 'done') === 'done';
  const hook = finished ? await objectionOfHook(workspace, parent, workshop) : undefined;
  const [tree, before] = await Promise.all([workspace.snapshot(), treeOf(repository, parent)]);
  const work = await saveWork(repository, unit, parent, tree);
  const attempted: Attempted = { ...outcome, answer, work, changed: tree !== before, hook };
  return { ...attempted, discard: workspace.close };
}

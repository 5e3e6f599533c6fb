import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import type { Workspace } from '../host/workspace/types.ts';
import { NO_SPEND, type Spend, totalSpend } from '../kernel/spend.ts';
import { clip, count, fenced, fillTemplate } from '../kernel/text.ts';
import askAgain from './prompts/ask-again.md?raw';
import type { Agent, AgentEnding, AgentOutcome, AgentTask } from './types.ts';

const MOST_PROBLEMS = 40;
const MOST_QUOTED = 200_000;

interface Question<T> {
  agent: Agent;
  workspace: Workspace;
  task: Omit<AgentTask, 'answerSchema'>;
  schema: v.GenericSchema<unknown, T>;
  /** Muster's own checks of an answer that fits the schema: one sentence for each fault. */
  problems?(answer: T): string[] | Promise<string[]>;
  tries?: number;
  /** What it means to give no answer at all. Without this, that is a fault. */
  silence?: T;
}

export type Asked<T> =
  | { answer: T; spend: Spend }
  | { failure: { ending: AgentEnding | 'invalid-answer'; text: string; resumeAt?: number }; spend: Spend };

/** What an agent is shown. Rules that JSON Schema cannot state are left out here, and still checked. */
export function answerSchemaOf(schema: v.GenericSchema): object {
  const { $schema: _draft, ...described } = toJsonSchema(schema, { errorMode: 'ignore', typeMode: 'input' });
  return described;
}

async function judge<T>(outcome: AgentOutcome, { schema, problems, silence }: Question<T>) {
  if (outcome.answerError) return { faults: [outcome.answerError] };
  if (outcome.answer === undefined)
    return silence
      ? { answer: silence }
      : { faults: [outcome.answerMissing ?? 'No structured answer was handed over.'] };
  const parsed = v.safeParse(schema, outcome.answer);
  if (!parsed.success) {
    return {
      faults: parsed.issues.map(
        (issue) =>
          `${v.getDotPath(issue) ?? 'The answer'}: ${issue.received === 'undefined' ? 'is missing' : issue.message}`,
      ),
    };
  }
  const faults = (await problems?.(parsed.output)) ?? [];
  return faults.length > 0 ? { faults } : { answer: parsed.output };
}

function listed(faults: string[]) {
  const lines = faults.slice(0, MOST_PROBLEMS).map((fault) => `- ${clip(fault, 2000)}`);
  if (faults.length > MOST_PROBLEMS) lines.push(`- and ${faults.length - MOST_PROBLEMS} more`);
  return lines.join('\n');
}

function quoted({ answer, text }: AgentOutcome) {
  const given = answer === undefined ? text : JSON.stringify(answer);
  return given.trim() ? fenced(clip(given, MOST_QUOTED)) : 'It was empty.';
}

function leftOf(limits: AgentTask['limits'], spend: Spend): AgentTask['limits'] {
  return {
    ...limits,
    ...(limits.usd !== undefined && { usd: limits.usd - spend.usd }),
    ...(limits.tokens !== undefined && { tokens: limits.tokens - spend.tokens }),
  };
}

/** A failure as a sentence about `who`. That of an invalid answer is one already. */
export const describeFailure = (who: string, ending: AgentEnding | 'invalid-answer', text: string) =>
  ending === 'invalid-answer' ? text : `The ${who} ended as ${ending}: ${text}`;

/** Gets a valid answer, asking again with what was wrong. The dollar and token limits span all tries. */
export async function askAgent<T>(question: Question<T>): Promise<Asked<T>> {
  const { agent, workspace, task, tries = 3 } = question;
  const answerSchema = answerSchemaOf(question.schema);
  let spend = NO_SPEND;
  let prompt = task.prompt;
  for (let tried = 1; ; tried++) {
    const limits = leftOf(task.limits, spend);
    if ([limits.usd, limits.tokens].some((left) => left !== undefined && left <= 0)) {
      return { failure: { ending: 'over-budget', text: 'The budget ran out before a valid answer came.' }, spend };
    }
    const before = spend;
    const onSpend = (running: Spend) => task.onSpend?.(totalSpend([before, running]));
    const outcome = await agent.run({ ...task, prompt, answerSchema, limits, onSpend }, workspace);
    spend = totalSpend([before, outcome.spend]);
    const { ending, text, resumeAt } = outcome;
    if (ending !== 'finished') return { failure: { ending, text, ...(resumeAt && { resumeAt }) }, spend };

    const judged = await judge(outcome, question);
    if (!judged.faults) return { answer: judged.answer, spend };
    const problems = listed(judged.faults);
    if (tried >= tries) {
      const why = `The ${task.role} gave no valid answer in ${count(tried, 'try', 'tries')}. In the last one:\n${problems}`;
      return { failure: { ending: 'invalid-answer', text: why }, spend };
    }
    prompt = fillTemplate(askAgain, { prompt: task.prompt, previous: quoted(outcome), problems });
  }
}

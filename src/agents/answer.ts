import { messageOf } from '../kernel/refusal.ts';
import type { AgentOutcome } from './types.ts';

export type Answer = Pick<AgentOutcome, 'answer' | 'answerError'>;

/** Reads one JSON document. Blank text is no answer, which is not the same as a broken one. */
export function parseAnswer(text: string): Answer {
  // `trim` takes a byte order mark too.
  const json = text.trim();
  if (!json) return {};
  try {
    return { answer: JSON.parse(json) };
  } catch (error) {
    return { answerError: `The answer is not valid JSON: ${messageOf(error)}` };
  }
}

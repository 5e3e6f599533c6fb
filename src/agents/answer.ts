import { messageOf } from '../kernel/refusal.ts';
import type { AgentOutcome } from './types.ts';

export type Answer = Pick<AgentOutcome, 'answer' | 'answerError' | 'answerMissing'>;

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

/** The JSON in a model's last message: all of it, else its last code block, else the object amid its words. */
export function answerInMessage(message: string): Answer {
  const whole = parseAnswer(message);
  if (!whole.answerError) return whole;
  // A JSON string cannot hold a line break, so a fence at the start of a line is never part of the answer.
  const blocks = message.split(/^`{3,}\w*[ \t]*\r?$/m);
  const block = blocks.length >= 3 ? parseAnswer(blocks.at(-2) ?? '') : {};
  if (block.answer !== undefined) return block;
  const start = message.indexOf('{');
  if (start < 0) return {};
  return parseAnswer(message.slice(start, message.lastIndexOf('}') + 1 || undefined));
}

import type { Kind, Stamp } from '../../kind.ts';

/** Its id comes from its words, so the same question is always the same record. */
export interface Question {
  id: string;
  text: string;
  why?: string;
  options: string[];
  recommended?: string;
  /** The units whose workers are given the answer. */
  units: string[];
  asked: Stamp;
  order: string;
  answer?: Stamp & { text: string };
  /** The standing rule that the answer was made into. */
  rule?: string;
}

export const QUESTION: Kind<Question> = { prefix: 'q', noun: 'question', listedBy: 'muster inbox' };

export const QUESTIONS = {
  answered: 'questions:answered',
  answeredFor: (unit: string) => `answered/${unit}`,
  /** The units that are blocked on a question's words. */
  blocking: (question: string) => `blocked-on/${question}`,
};

import * as v from 'valibot';
import type { Finding } from '../../domain/proof/finding.ts';
import { changesBetween, patchBetween } from '../../host/git/diff.ts';
import type { Repository } from '../../host/git/types.ts';
import { maskCredentials } from '../../kernel/credentials.ts';
import { clip, fenced, fillTemplate } from '../../kernel/text.ts';
import adversarial from './adversarial.md?raw';
import ordinary from './ordinary.md?raw';
import reviewPrompt from './review.md?raw';
import { isWorthReading, riskOf } from './risk.ts';

const MOST_DIFF_BYTES = 200_000;

export const reviewSchema = v.object({
  verdict: v.picklist(['approve', 'veto']),
  reasons: v.optional(v.pipe(v.array(v.string()), v.description('With a veto: each fault, and how to mend it.'))),
  criteria: v.optional(v.array(v.object({ criterion: v.string(), met: v.boolean(), why: v.string() }))),
});

export type Review = v.InferOutput<typeof reviewSchema>;

export interface ReviewJob {
  briefing: string;
  parent: string;
  commit: string;
  /** Labels of the criteria that have no command. */
  toRule: string[];
}

/** Puts a prompt to a fresh read-only agent. It rejects when no valid answer can be had: a review never passes by default. */
export type AskReviewer = (prompt: string, toRule: string[]) => Promise<Review>;

export const problemsWith =
  (toRule: string[]) =>
  ({ verdict, reasons = [], criteria = [] }: Review) => [
    ...(verdict === 'veto' && !reasons.some((reason) => reason.trim()) ? ['A veto needs at least one reason.'] : []),
    ...toRule
      .filter((label) => verdict === 'approve' && !criteria.some(({ criterion }) => criterion === label))
      .map((label) => `There is no ruling on ${label}.`),
  ];

function findingsOf({ verdict, reasons = [], criteria = [] }: Review, toRule: string[]): Finding[] {
  const finding = (code: string, message: string, criterion?: string): Finding => ({
    ...{ step: 'review', code, remedy: 'repair', criterion },
    message: clip(maskCredentials(message), 4000),
    advice: 'Mend it, or say that the criterion is wrong.',
  });
  return [
    ...(verdict === 'veto'
      ? reasons.slice(0, 10).map((reason) => finding('vetoed', `The reviewer vetoed it: ${reason}`))
      : []),
    ...criteria
      .filter(({ criterion, met }) => !met && toRule.includes(criterion))
      .map(({ criterion, why }) => finding('not-met', `The reviewer found it not met: ${why}`, criterion)),
  ];
}

/** No findings means that every criterion in `toRule` was found met. */
export async function review(
  repository: Repository,
  { briefing, parent, commit, toRule }: ReviewJob,
  ask: AskReviewer,
) {
  const changed = (await changesBetween(repository, parent, commit)).map(({ path }) => path);
  const paths = changed.filter(isWorthReading);
  const patch = await patchBetween(repository, parent, commit, { paths, maxBytes: MOST_DIFF_BYTES });
  const diff = `Files changed: ${clip(changed.join(', '), 20_000)}\n\n${fenced(patch, 'diff')}`;
  async function oneReview(task: string, labels: string[]) {
    const prompt = fillTemplate(reviewPrompt, {
      briefing,
      diff,
      task: task.trim(),
      rulings: labels.join(', ') || 'none here',
    });
    return findingsOf(await ask(prompt, labels), labels);
  }

  const findings = await oneReview(ordinary, toRule);
  const why = findings.length === 0 && (patch.length >= MOST_DIFF_BYTES ? 'it is very large' : riskOf(patch, paths));
  if (!why) return { findings, notes: [] };
  return {
    findings: await oneReview(fillTemplate(adversarial, { why }), []),
    notes: [`It had a second, adversarial review, since ${why}.`],
  };
}

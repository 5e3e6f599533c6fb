import type { Finding } from '../domain/proof/finding.ts';
import type { Ending, Terminal, Unit } from '../domain/work/model.ts';
import { SetupFailed } from '../host/workspace/types.ts';
import { maskCredentials } from '../kernel/credentials.ts';
import { messageOf, Refusal } from '../kernel/refusal.ts';
import { clip, count, lastPart } from '../kernel/text.ts';
import { AgentFailure } from './agent-failure.ts';

export type Stop = Ending & Pick<Unit, 'request'>;

export const ending = (terminal: Terminal, reason: string, message: string): Stop => ({
  terminal,
  reason,
  message: clip(maskCredentials(message), 8000),
});

export const INTERRUPTED = ending('AbortedByHuman', 'interrupted', 'The run was interrupted.');
export const NO_CHECK = ending(
  'FailedUnverifiable',
  'no-check',
  'It has no check or guard, so nothing could show that it is done.',
);

const inWords = (findings: Finding[]) => findings.map(({ message, advice }) => `${message} ${advice}`).join('\n');

/** The question for the owner, when an exemption is all that stands in the way. */
function requestFor(findings: Finding[], why: string) {
  const paths = [...new Set(findings.flatMap((finding) => finding.paths ?? []))];
  const enough = findings.every(({ remedy }) => remedy === 'exemptable') && paths.length > 0 && paths.length <= 1000;
  return enough ? { paths, why: clip(maskCredentials(why), 8000) } : undefined;
}

/** Whether findings end a unit's run rather than send it back. `plea` is a worker's reason for changing what it may not. */
export function endingAfterGate(findings: Finding[], plea?: string): Stop | undefined {
  const of = (remedy: Finding['remedy']) => findings.filter((finding) => finding.remedy === remedy);
  if (of('safety').length > 0) return ending('FailedSafety', 'policy', inWords(of('safety')));
  const request = plea === undefined ? undefined : requestFor(findings, plea);
  if (request)
    return {
      ...ending('FailedBlocked', 'needs-exemption', `It asks to change ${request.paths.join(', ')}: ${plea}`),
      request,
    };
  const [hopeless] = of('unverifiable');
  if (!hopeless) return undefined;
  return ending(
    hopeless.code === 'commit-hook-hung' ? 'FailedBlocked' : 'FailedUnverifiable',
    hopeless.code,
    inWords(of('unverifiable')),
  );
}

export function outOfAttempts({ attempts, findings = [] }: Unit): Stop {
  const said = findings.map(({ message }) => message).join(' ');
  const stop = ending(
    'FailedBudget',
    'attempts-exhausted',
    `${count(attempts, 'attempt')} did not pass.${said && ` Last: ${said}`}`,
  );
  const answered = findings.some(({ code }) => code === 'owner-said-no');
  return { ...stop, request: answered ? undefined : requestFor(findings, said) };
}

export function endingOfError(error: unknown): Stop {
  if (error instanceof SetupFailed)
    return ending(
      'FailedUnverifiable',
      'setup-failed',
      `Setup fails before any change. Correct \`setup\` in muster.yaml.\n${lastPart(error.result.tail, 2000)}`,
    );
  if (error instanceof AgentFailure) {
    if (error.ending === 'auth-failed') return ending('FailedBlocked', 'missing-creds', error.message);
    if (error.ending === 'rate-limited') return ending('FailedBlocked', 'rate-limited', error.message);
    if (error.ending === 'over-budget') return ending('FailedBudget', 'budget-exhausted', error.message);
    if (error.role !== 'reviewer') return ending('FailedBlocked', error.code, error.message);
    const advice =
      'Its checks pass. Mend the reviewer, or set "review: false" in muster.yaml; no attempt is spent on that.';
    return ending('FailedUnverifiable', error.code, `${error.message}\n${advice}`);
  }
  if (!(error instanceof Refusal))
    return ending('FailedBlocked', 'internal', `Muster met a fault of its own: ${messageOf(error)}`);
  const terminal = { 'budget-exhausted': 'FailedBudget', 'holdout-missing': 'FailedUnverifiable' } as Record<
    string,
    Terminal
  >;
  return ending(terminal[error.code] ?? 'FailedBlocked', error.code, error.message);
}

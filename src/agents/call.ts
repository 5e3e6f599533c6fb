import type { ProcessResult, ProcessSpec } from '../host/process/types.ts';
import type { Access, Workspace } from '../host/workspace/types.ts';
import { maskCredentials } from '../kernel/credentials.ts';
import { codeOf, messageOf, Refusal } from '../kernel/refusal.ts';
import { describeDuration, NO_SPEND, type Spend } from '../kernel/spend.ts';
import { lastPart, oneLine } from '../kernel/text.ts';
import type { Answer } from './answer.ts';
import type { Activity, AgentOutcome, AgentTask } from './types.ts';

/** How long a program may take to exit once it has given its result. */
const GRACE_MS = 3000;
const LONGEST_WAIT_MS = 30_000;

export type Verdict = Pick<AgentOutcome, 'ending' | 'text' | 'resumeAt'> & Answer;
type Launch = Omit<ProcessSpec, 'timeoutMs' | 'idleMs' | 'signal'> & { access?: Access };

/** One run of an agent: what its adapter learns from the program's events, and the outcome that follows. */
export class Call {
  readonly task: AgentTask;
  readonly #began = performance.now();
  readonly #commands: string[] = [];
  #usd: number | undefined;
  #tokens = 0;
  #verdict: Verdict | undefined;
  #stop = () => {};
  #grace: NodeJS.Timeout | undefined;
  #progressAt = performance.now();
  #stall: NodeJS.Timeout | undefined;

  constructor(task: AgentTask) {
    this.task = task;
  }

  start(workspace: Workspace, launch: Launch) {
    const { role, unit = '', readOnly, limits, signal, env } = this.task;
    const running = workspace.start({
      ...launch,
      env: { ...launch.env, ...env, MUSTER_ROLE: role, MUSTER_UNIT: unit },
      access: { ...launch.access, readOnlyTree: readOnly },
      timeoutMs: limits.totalMs,
      idleMs: limits.idleMs,
      signal,
    });
    this.#stop = () => running.stop();
    return running;
  }

  did(kind: Activity['kind'], text: string) {
    this.progressed();
    if (kind === 'command') this.#commands.push(text);
    if (text.trim()) this.task.onActivity?.({ kind, text: oneLine(maskCredentials(text.slice(0, 2000)), 200) });
  }

  progressed() {
    this.#progressAt = performance.now();
    clearTimeout(this.#stall);
  }

  /**
   * The program is about to send a failed request again. That is output but no progress, so the idle limit runs on.
   * A few tries get past a renewed token or a short burst; after those, Muster does the waiting.
   */
  retrying(failure: Verdict, attempt: number, waitMs = 0) {
    const { idleMs } = this.task.limits;
    const longWait = waitMs > Math.min(LONGEST_WAIT_MS, idleMs / 2);
    if (failure.ending === 'auth-failed' && (attempt >= 2 || longWait)) return this.fail(failure);
    if (failure.ending === 'rate-limited' && (attempt >= 3 || longWait)) {
      return this.fail({ ...(longWait && { resumeAt: Date.now() + waitMs }), ...failure });
    }
    const text = `The agent could not reach its model for ${describeDuration(idleMs)}: ${failure.text}`;
    const stalled: Verdict = failure.ending === 'failed' ? { ending: 'idle', text } : failure;
    clearTimeout(this.#stall);
    const idleLeft = this.#progressAt + idleMs - performance.now();
    // Not every program says how long it will wait for a rate limit.
    const patience = failure.ending === 'rate-limited' ? Math.min(idleLeft, 2 * LONGEST_WAIT_MS) : idleLeft;
    this.#stall = setTimeout(() => this.fail(stalled), patience).unref();
  }

  /** Takes the totals so far, and ends a run that has passed its limits. */
  used(totals: { usd?: number; tokens?: number }) {
    if ((totals.usd ?? this.#usd) === this.#usd && (totals.tokens ?? 0) <= this.#tokens) return;
    this.#usd = totals.usd ?? this.#usd;
    this.#tokens = Math.max(totals.tokens ?? 0, this.#tokens);
    this.task.onSpend?.(this.#spend());
    const { usd = Infinity, tokens = Infinity } = this.task.limits;
    if (this.#tokens > tokens) this.fail({ ending: 'over-budget', text: `The agent passed its ${tokens} tokens.` });
    if ((this.#usd ?? 0) > usd) this.fail({ ending: 'over-budget', text: `The agent passed its $${usd.toFixed(2)}.` });
  }

  /** The program gave its result. The first verdict stands, so work that was paid for and finished is kept. */
  finish(text: string, answer: Answer = {}) {
    if (this.#verdict) return;
    this.#verdict = { ending: 'finished', text, ...answer };
    this.#grace = setTimeout(() => this.#stop(), GRACE_MS).unref();
  }

  /** Ends the program now. */
  fail(verdict: Verdict) {
    if (this.#verdict) return;
    this.#verdict = verdict;
    this.#stop();
  }

  outcome(result: ProcessResult): AgentOutcome {
    clearTimeout(this.#grace);
    clearTimeout(this.#stall);
    // A program that is interrupted often reports an error, or even success, on its way out.
    const verdict = this.#cutShort(result) ?? this.#verdict ?? exitedEarly(result);
    return { ...verdict, text: maskCredentials(verdict.text), commands: this.#commands, spend: this.#spend() };
  }

  /** The outcome of a refusal, or of a system error such as a temp folder that an earlier call ruined. */
  neverStarted(error: unknown): AgentOutcome {
    if (!codeOf(error)) throw error;
    const ending = codeOf(error) === 'agent-logged-out' ? 'auth-failed' : 'failed';
    const hints = error instanceof Refusal ? error.hints.map((hint) => `Run: ${hint}`) : [];
    return { ending, text: [messageOf(error), ...hints].join(' '), commands: [], spend: NO_SPEND };
  }

  #cutShort({ ending }: ProcessResult): Verdict | undefined {
    const { totalMs, idleMs } = this.task.limits;
    if (ending === 'aborted') return { ending, text: 'The agent was stopped.' };
    if (this.#verdict?.ending === 'finished') return undefined;
    if (ending === 'timeout') return { ending, text: `The agent did not finish in ${describeDuration(totalMs)}.` };
    if (ending === 'idle') return { ending, text: `The agent was silent for ${describeDuration(idleMs)}.` };
    return undefined;
  }

  #spend(): Spend {
    const ms = Math.round(performance.now() - this.#began);
    return { usd: this.#usd ?? 0, tokens: this.#tokens, ms, calls: 1, unpriced: this.#usd === undefined ? 1 : 0 };
  }
}

function exitedEarly({ exitCode, tail }: ProcessResult): Verdict {
  const causes: Record<string, string> = {
    null: 'was ended by a signal',
    0: 'exited without a result',
    126: 'command could not be run (exit 126): check that it is executable',
    127: 'command was not found (exit 127): check that it is installed and on PATH',
  };
  const cause = causes[String(exitCode)] ?? `exited with code ${exitCode}`;
  return { ending: 'failed', text: `The agent ${cause}.\n${lastPart(tail.trim(), 2000)}`.trim() };
}

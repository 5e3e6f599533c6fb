import type { Environment } from '../host/workspace/places.ts';
import type { Writer } from '../ledger/event.ts';

export interface Prompter {
  /** Undefined when input has ended. */
  ask(question: string, options?: { secret?: boolean; signal?: AbortSignal | undefined }): Promise<string | undefined>;
}

/** What a surface knows about one call. */
export interface Session {
  cwd: string;
  env: Environment;
  /** `by: 'person'` opens the owner's key, so a surface says it only of a terminal or an unlocked dashboard. */
  writer: Writer;
  /** Absent when nothing may prompt. */
  prompter?: Prompter;
  /** A line of progress. */
  say(text: string): void;
  /** Progress that replaces itself, where the surface can show that. No lines clears it. `prose` is wrapped, not cut off. */
  showLive?(lines: string[], form?: 'prose'): void;
  /** The caller's standard input, read up to a limit. */
  readInput?(maxBytes: number): Promise<Uint8Array>;
  /** For work that cleans up when it is interrupted. Until this is called, an interrupt simply ends the process. */
  interruption(): AbortSignal;
  /** Runs a command line for a confined agent, as the CLI would, and returns what it printed. */
  serveAgent?(
    argv: string[],
    caller: Pick<Session, 'cwd' | 'env' | 'writer'>,
    reach: 'worker' | 'agent',
  ): Promise<Printed>;
  /** The other surfaces, which a command can start but not import. */
  surfaces?: Surfaces;
}

export interface Surfaces {
  /** Serves until its input ends. `tools` names the commands that get a tool of their own. */
  mcp(session: Session, tools: string[] | 'all', instructions: string): Promise<void>;
  completions(shell: 'bash' | 'zsh' | 'fish'): Promise<string>;
  /** Serves until the terminal is interrupted. */
  dashboard(terminal: Session, dashboard: Dashboard): Promise<void>;
}

export interface Dashboard {
  /** What its commands run as. `cwd` is the root of the project that it opens on. */
  session: Session;
  /** A browser that has been given this is let in, also after a restart. */
  secret: string;
  /** The first that is free is taken. */
  ports: number[];
  /** Show it in the user's browser. */
  open: boolean;
  /** Called once the link has been printed. */
  onListening?(): void;
}

export interface Printed {
  stdout: string;
  stderr: string;
  exit: number;
}

export async function confirm(prompter: Prompter, question: string, signal?: AbortSignal) {
  return /^y(es)?$/i.test((await prompter.ask(`${question} [y/N] `, { signal }))?.trim() ?? '');
}

export const EXIT = { done: 0, refused: 1, usage: 2, owner: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** An expected "no": a stable code, its cause in words, and commands that can be pasted to get past it. */
export class Refusal extends Error {
  readonly code: string;
  readonly hints: string[];
  readonly exit: ExitCode;

  constructor(code: string, message: string, hints: string[] = [], exit: ExitCode = EXIT.refused) {
    super(message);
    this.code = code;
    this.hints = hints;
    this.exit = exit;
  }
}

export const usageError = (message: string, hints: string[] = []) => new Refusal('usage', message, hints, EXIT.usage);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The `code` of a system or SQLite error. */
export const codeOf = (error: unknown) => (error as { code?: string } | undefined)?.code;

/** Muster's part of one file of the user's. Each function takes text without a BOM, and throws on text it cannot read. */
export interface Edit {
  /** From the top of the worktree. */
  file: string;
  add(text: string, eol: string): string;
  /** Empty when nothing of the user's is left. */
  remove(text: string): string;
}

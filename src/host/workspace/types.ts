import type { Config } from '../config/schema.ts';
import type { Repository } from '../git/types.ts';
import type { ProcessResult, ProcessSpec, RunningProcess } from '../process/types.ts';

export type Protection = 'bubblewrap' | 'seatbelt' | 'off';

/** What one process may reach beyond the rules that hold for all. */
export interface Access {
  /** The worktree cannot be written. */
  readOnlyTree?: boolean;
  /** An agent's own state folders and files; they are readable too, though hidden from everything else. */
  writable?: string[];
  /** Paths inside `writable` that stay as they are, whether or not they exist yet: settings and hooks. */
  frozen?: string[];
  /** Paths that can be read although they lie in a hidden folder. */
  readable?: string[];
}

/** A checkout outside the repository folder, with its own temp folder and ports. */
export interface Workspace {
  dir: string;
  /** Writable for confined processes, and their TMPDIR. */
  temp: string;
  protection: Protection;
  /** Starts a confined process in `dir`. Its environment holds no credential that `spec.env` does not add. */
  start(spec: ProcessSpec & { access?: Access }): RunningProcess;
  /** Reads a regular file that a confined process left in `temp`: never through a link, and at most `maxBytes`. */
  readOutput(path: string, maxBytes: number): Promise<string | undefined>;
  /** The tree of what the folder now holds, without ignored files, copied files and what set-up made. */
  snapshot(): Promise<string>;
  /** Runs the project's pre-commit hook, confined, with the folder's changes staged. Undefined when there is none. */
  runCommitHooks(): Promise<ProcessResult | undefined>;
  /** Ends its processes and gives up its folder, following no link. */
  close(): Promise<void>;
}

export interface Checkout {
  /** A commit or tree: what the folder holds. */
  content: string;
  /** The commit that `git diff` and `git log` in the folder start from. */
  head: string;
  /** Run `setup`, or restore its cached result. True by default. */
  setup?: boolean;
  /** Names the work, so that `abandonedWorkspaces` can tell whose it was. */
  label?: string;
}

/** Makes the workspaces of one Muster process. */
export interface Workshop {
  repository: Repository;
  config: Config;
  protection: Protection;
  /** Rejects with `SetupFailed` when `setup` does, and leaves nothing behind. */
  open(checkout: Checkout): Promise<Workspace>;
  close(): Promise<void>;
}

export class SetupFailed extends Error {
  readonly result: ProcessResult;

  constructor(result: ProcessResult) {
    super('The setup command failed.');
    this.result = result;
  }
}

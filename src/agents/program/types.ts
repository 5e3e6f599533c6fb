import type { Access, Workspace } from '../../host/workspace/types.ts';
import type { Call } from '../call.ts';
import type { AgentOutcome, Owner } from '../types.ts';

/** Muster's part in keeping a login alive, for a program that cannot renew it while confined. */
export interface Renewal {
  everyMs: number;
  step(): Promise<unknown>;
}

/** What a program needs to work as it does for the owner. */
export interface Footing {
  env: Record<string, string>;
  access: Access;
  /** Who pays, in a few words. Undefined when there is neither a login nor a key. */
  billing: string | undefined;
  renewal?: Renewal;
}

/** Where one of the supported programs comes from, and where it keeps its login and settings. */
export interface Program {
  name: string;
  package: string;
  login: string;
  /** Fills `home`, a folder that lasts for one call, from the owner's own. `path` is the program's executable. */
  settle(owner: Owner, home: string, path: string): Promise<Footing>;
}

export interface Run extends Footing {
  call: Call;
  owner: Owner;
  workspace: Workspace;
  path: string;
  home: string;
  model: string | undefined;
  /** The task's prompt, made safe to send. */
  prompt: string;
}

export type Driver = (run: Run) => Promise<AgentOutcome>;

import { existsSync } from 'node:fs';
import { Refusal } from '../kernel/refusal.ts';
import type { Draft, Event } from '../ledger/event.ts';
import { logDir } from '../ledger/files.ts';
import type { Reader } from '../ledger/reader.ts';
import type { SigningKey } from '../ledger/signature.ts';
import { type Location, locate } from './locate.ts';
import { ledgerAt } from './open-ledger.ts';
import type { Session } from './session.ts';

/** Drafts, or a function that decides on them inside the write lock. It may be called twice, and must only read. */
export type Decision = Draft[] | ((state: Reader) => Draft[]);

/** One call's way to the project. Each part is opened when first asked for. */
export class Context {
  readonly session: Session;
  /** The call as a command line, with some of its input replaced. */
  readonly commandLine: (changes?: Record<string, unknown>) => string;
  /** The events of each write that the caller made, as opposed to Muster on its own account. */
  readonly written: Event[] = [];
  /** Each removes a file that was made ahead of a write, should that write never come. */
  readonly ifRefused: (() => void)[] = [];
  /** Once the caller has shown to be the owner. */
  ownerKey: SigningKey | undefined;
  #location: Location | undefined;

  constructor(session: Session, commandLine: Context['commandLine'] = () => 'muster --help') {
    this.session = session;
    this.commandLine = commandLine;
  }

  get location() {
    this.#location ??= locate(this.session.cwd);
    return this.#location;
  }

  get repository() {
    return this.location.repository;
  }

  get ledger() {
    const { stateDir } = this.location;
    if (!existsSync(logDir(stateDir)))
      throw new Refusal('no-ledger', `Muster is not set up in ${this.repository.root}.`, ['muster init']);
    return ledgerAt(stateDir);
  }

  /** The state as of now. */
  read() {
    return this.ledger.read();
  }

  /** Records the caller's act. If it turns out to be the owner's, it is signed, or refused with exit 3. */
  async write(decision: Decision) {
    const { writeAs } = await import('./write.ts');
    const result = await writeAs(this, this.session.writer, decision);
    for (const event of result.events) if (event.by !== 'muster') this.written.push(event);
    return result;
  }

  /** Records what Muster itself did or saw, or passes on the word of an `agent` that it ran. Never an owner's act. */
  async record(decision: Decision, agent?: string) {
    const { writeAs } = await import('./write.ts');
    return writeAs(
      this,
      { by: agent ? 'agent' : 'muster', actor: agent ?? 'muster', via: this.session.writer.via },
      decision,
    );
  }

  async config() {
    const { loadConfig } = await import('../host/config/load.ts');
    return loadConfig(this.repository.root);
  }
}

import { codeOf, messageOf, Refusal } from '../kernel/refusal.ts';
import type { Author } from './append.ts';
import type { CatchUp } from './catch-up.ts';
import type { Draft } from './event.ts';
import { indexIdentity, isCurrent, openIndex, removeIndex } from './open-index.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';

export interface LedgerOptions extends CatchUp {
  /** Holds `log/` and everything derived from it. */
  dir: string;
  /** Called only when there is something to judge, so that a plain read loads no rules. */
  loadRules(): Promise<Rules>;
  now?(): number;
}

const BROKEN_INDEX = /^SQLITE_(CORRUPT|NOTADB)/;
const CANNOT_WRITE = /^(ENOSPC|EDQUOT|EFBIG|EROFS|EACCES|EIO|SQLITE_(FULL|IOERR|READONLY|CANTOPEN))/;

/** An append-only log of events, and an index of the state that they add up to. */
export class Ledger {
  readonly dir: string;
  readonly #options: LedgerOptions;
  #open: { reader: Reader; identity: number | undefined } | undefined;

  constructor(options: LedgerOptions) {
    this.dir = options.dir;
    this.#options = options;
  }

  /** The state as of now. */
  read() {
    return this.#withIndex(async (reader) => {
      reader.cache.clear();
      if (!this.#isCurrent(reader)) await this.#locked(reader, () => undefined);
      return reader;
    });
  }

  /** Appends all that `decide` returns, or nothing. They are on disk when this resolves. */
  write(author: Author, decide: (state: Reader) => Draft[]) {
    return this.#withIndex(async (reader) => {
      const { writeDrafts } = await import('./writer.ts');
      const now = this.#options.now ?? Date.now;
      return this.#locked(reader, (rules) => writeDrafts(reader, rules, decide(reader), author, now()));
    });
  }

  /** Runs `work` while no process writes, for changes to the log's files. The next read takes them in. */
  exclusively<Result>(work: (state: Reader) => Result) {
    return this.#withIndex((reader) => this.#locked(reader, () => work(reader)));
  }

  close() {
    this.#open?.reader.db.close();
    this.#open = undefined;
  }

  #isCurrent(reader: Reader) {
    try {
      return isCurrent(reader, this.#options.version);
    } catch (error) {
      if (codeOf(error)?.startsWith('SQLITE_BUSY')) return false;
      throw error;
    }
  }

  async #locked<Result>(reader: Reader, work: (rules: Rules) => Result) {
    const [{ locked }, rules] = await Promise.all([import('./writer.ts'), this.#options.loadRules()]);
    return locked(reader, rules, this.#options, () => work(rules));
  }

  async #withIndex<Result>(use: (reader: Reader) => Promise<Result>, mayRebuild = true): Promise<Result> {
    try {
      // The index holds the write lock, so a process that kept a deleted one would lock out nobody.
      if (!this.#open || this.#open.identity !== indexIdentity(this.dir)) {
        const reader = openIndex(this.dir);
        this.#open = { reader, identity: indexIdentity(this.dir) };
      }
      return await use(this.#open.reader);
    } catch (error) {
      const code = codeOf(error) ?? '';
      if (mayRebuild && BROKEN_INDEX.test(code)) {
        removeIndex(this.dir);
        return this.#withIndex(use, false);
      }
      if (!CANNOT_WRITE.test(code)) throw error;
      throw new Refusal(
        'cannot-write',
        `The disk that holds the ledger is full or cannot be written (${messageOf(error)}). Nothing was recorded.`,
        [`df -h ${this.dir}`],
      );
    }
  }
}

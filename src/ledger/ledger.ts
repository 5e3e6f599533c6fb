import { codeOf, messageOf, Refusal } from '../kernel/refusal.ts';
import { shellWord } from '../kernel/text.ts';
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

type Writing = typeof import('./writer.ts');

const BROKEN_INDEX = /^SQLITE_(CORRUPT|NOTADB|ERROR|IOERR_SHORT_READ)/;
const CANNOT_WRITE = /^(ENOSPC|EDQUOT|EFBIG|EROFS|EACCES|EPERM|EIO|SQLITE_(FULL|IOERR|READONLY|CANTOPEN))/;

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
  async read() {
    try {
      return this.#ifCurrent() ?? (await this.exclusively((state) => state));
    } catch (error) {
      if (codeOf(error) !== 'cannot-write') throw error;
      const { replayInMemory } = await import('./writer.ts');
      return replayInMemory(this.dir, await this.#options.loadRules(), this.#options);
    }
  }

  /** Appends all that `decide` returns, or nothing. They are on disk when this resolves. */
  write(author: Author, decide: (state: Reader) => Draft[]) {
    const now = this.#options.now ?? Date.now;
    return this.#locked((reader, rules, { writeDrafts }) => writeDrafts(reader, rules, decide(reader), author, now()));
  }

  /** Runs `work` while no process writes, for changes to the log's files. The next read takes them in. */
  exclusively<Result>(work: (state: Reader) => Result) {
    return this.#locked((reader) => work(reader));
  }

  /** The state as a replay of the whole log gives it, whatever the index held. */
  async rebuild() {
    await this.#locked((reader) => reader, true);
    return this.read();
  }

  close() {
    this.#open?.reader.db.close();
    this.#open = undefined;
  }

  #reader() {
    if (!this.#open || this.#open.identity !== indexIdentity(this.dir)) {
      const reader = openIndex(this.dir);
      this.#open = { reader, identity: indexIdentity(this.dir) };
    }
    return this.#open.reader;
  }

  #ifCurrent() {
    try {
      const reader = this.#reader();
      reader.cache.clear();
      return isCurrent(reader, this.#options.version) ? reader : undefined;
    } catch {
      // Whatever is wrong is met again under the lock, where it can be put right.
      return undefined;
    }
  }

  async #locked<Result>(work: (reader: Reader, rules: Rules, writing: Writing) => Result, rebuild = false) {
    const [writing, rules] = await Promise.all([import('./writer.ts'), this.#options.loadRules()]);
    const attempt = (options: CatchUp) => {
      const reader = this.#reader();
      return writing.caughtUp(reader, rules, options, () => work(reader, rules, writing));
    };
    try {
      return await writing.withWriteLock(this.dir, () => {
        try {
          return attempt({ ...this.#options, rebuild });
        } catch (error) {
          const deleted = codeOf(error)?.startsWith('SQLITE') && this.#open?.identity !== indexIdentity(this.dir);
          if (!deleted && !BROKEN_INDEX.test(codeOf(error) ?? '')) throw error;
          removeIndex(this.dir);
          return attempt(this.#options);
        }
      });
    } catch (error) {
      if (!CANNOT_WRITE.test(codeOf(error) ?? '')) throw error;
      throw new Refusal(
        'cannot-write',
        `The disk that holds the ledger is full or cannot be written (${messageOf(error)}). Nothing was recorded.`,
        [`df -h ${shellWord(this.dir)}`],
      );
    }
  }
}

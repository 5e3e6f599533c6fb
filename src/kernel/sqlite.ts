import Libsql from 'libsql';
import { codeOf } from './refusal.ts';

export type Value = string | number | null;

/** All that Muster asks of SQLite, so that another driver can take libsql's place here. */
export interface Database {
  exec(sql: string): void;
  run(sql: string, ...values: Value[]): void;
  all<Row>(sql: string, ...values: Value[]): Row[];
  get<Row>(sql: string, ...values: Value[]): Row | undefined;
  /** Rolls back the open transaction, if there is one. */
  rollback(): void;
  close(): void;
}

export const isBusy = (error: unknown) => !!codeOf(error)?.startsWith('SQLITE_BUSY');

function connect(path: string, waitMs: number) {
  try {
    return new Libsql(path, { timeout: waitMs });
  } catch (error) {
    // The driver gives this one failure no code.
    throw Object.assign(error as Error, { code: 'SQLITE_CANTOPEN' });
  }
}

/** `waitMs` is how long a statement waits for another process's lock. */
export function openDatabase(path: string, waitMs: number): Database {
  const db = connect(path, waitMs);
  const statements = new Map<string, Libsql.Statement>();
  function prepared(sql: string) {
    const statement = statements.get(sql) ?? db.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }
  const rollback = () => void (db.inTransaction && db.exec('ROLLBACK'));
  return {
    exec: (sql) => void db.exec(sql),
    run: (sql, ...values) => void prepared(sql).run(values),
    all: <Row>(sql: string, ...values: Value[]) => prepared(sql).all(values) as Row[],
    get: <Row>(sql: string, ...values: Value[]) => prepared(sql).get(values) as Row | undefined,
    rollback,
    close() {
      // The driver keeps the connection until its statements are collected, and with it any lock.
      rollback();
      db.close();
    },
  };
}

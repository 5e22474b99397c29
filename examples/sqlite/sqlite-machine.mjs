import { createReadStream, mkdirSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import Database from "better-sqlite3";

/** Faults of the statement, which every member meets alike. Any other error is this member's own, and must stop it. */
const STATEMENT_ERRORS = /^SQLITE_(ERROR|CONSTRAINT|MISMATCH|RANGE|TOOBIG)/;
/** These would give each member another value. Pass times and random values as parameters. */
const UNREPEATABLE = `random randomblob current_date current_time current_timestamp date time datetime julianday
  unixepoch strftime timediff changes total_changes last_insert_rowid sqlite_version sqlite_source_id`.split(/\s+/);
/** Leaves out PRAGMA, ATTACH and transactions, which act on the connection and are in no snapshot. */
const ALLOWED =
  /^\s*(insert|update|delete|replace|with|select|drop|alter|create\s+(table|(unique\s+)?index|view|trigger))\b/i;

class Refusal extends Error {}

/** Replicates SQL statements. The database file is a cache: each start rebuilds it from the snapshot and the log. */
export class SqliteMachine {
  #dir;
  #file;
  #generation = 0;
  #database;

  constructor(dir) {
    this.#dir = dir;
    rmSync(dir, { recursive: true, force: true });
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    this.#open(this.#nextFile());
  }

  static command(sql, ...parameters) {
    return Buffer.from(JSON.stringify({ sql, parameters }));
  }

  apply(command) {
    const { sql, parameters } = JSON.parse(new TextDecoder().decode(command));
    try {
      if (!ALLOWED.test(sql) || /\btemp\W*\./i.test(sql)) throw new Refusal("that kind of statement is not replicated");
      return { changes: this.#database.prepare(sql).run(parameters).changes };
    } catch (error) {
      const isBadInput = error instanceof Refusal || error instanceof RangeError || error instanceof TypeError;
      if (isBadInput || STATEMENT_ERRORS.test(error.code)) return { error: error.message };
      throw error;
    }
  }

  query(sql, ...parameters) {
    const statement = this.#database.prepare(sql);
    if (!statement.readonly || !ALLOWED.test(sql)) throw new Error("a query may only read");
    return statement.all(parameters);
  }

  /** Until the next checkpoint, writes go to SQLite's own log, and the main file stays as it is now. */
  snapshot() {
    const [database, file] = [this.#database, this.#file];
    database.pragma("wal_checkpoint(truncate)");
    database.pragma("wal_autocheckpoint = 0");
    return {
      chunks: () => createReadStream(file, { highWaterMark: 1024 * 1024 }),
      release: () => database.open && database.pragma("wal_autocheckpoint = 1000"),
    };
  }

  async restore(chunks) {
    const file = this.#nextFile();
    await writeFile(file, chunks);
    this.#database.close();
    rmSync(this.#file);
    this.#open(file);
  }

  #nextFile() {
    return join(this.#dir, `${++this.#generation}.sqlite`);
  }

  #open(file) {
    this.#file = file;
    this.#database = new Database(file);
    this.#database.pragma("journal_mode = wal");
    // Quorate's log is what makes a write durable.
    this.#database.pragma("synchronous = off");
    for (const name of UNREPEATABLE) {
      this.#database.function(name, { varargs: true }, () => {
        throw new Refusal(`${name}() differs between members; pass the value as a parameter`);
      });
    }
  }
}

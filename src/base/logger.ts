/** `event` is a stable name such as `"election.won"`; the other fields depend on it. */
export interface LogFields {
  readonly event: string;
  readonly [field: string]: unknown;
}

/** pino's calling convention, which `console` also accepts. */
export interface Logger {
  debug(fields: LogFields, message: string): void;
  info(fields: LogFields, message: string): void;
  warn(fields: LogFields, message: string): void;
  error(fields: LogFields, message: string): void;
}

export const silentLogger: Logger = { debug() {}, info() {}, warn() {}, error() {} };

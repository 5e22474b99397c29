const MiB = 1024 * 1024;

// These are etcd's defaults, which its clients are written to expect.
/** A request that goes into the log. */
export const MAX_REQUEST_BYTES = 1.5 * MiB;
/** Any message from a client. Beyond this it is refused without being read. */
export const MAX_MESSAGE_BYTES = 2 * MiB;
export const MAX_TXN_OPS = 128;
export const REQUEST_TIMEOUT_MS = 7000;

import { constants } from "node:crypto";
import tls from "node:tls";

/** PEM contents. */
export interface KeyPair {
  readonly cert: string | Buffer;
  readonly key: string | Buffer;
}

export interface Credentials extends KeyPair {
  /** The other end must show a certificate that this authority signed. */
  readonly ca?: string | Buffer | undefined;
  /** A further test of a certificate that `ca` signed. Returns why it is refused, if it is. */
  readonly refuses?: ((certificate: tls.DetailedPeerCertificate) => string | undefined) | undefined;
}

/**
 * A function is asked before each new connection. It returns the same object until there is a change, and must
 * neither throw nor return something unusable.
 */
export type Reloadable<Value> = Value | (() => Value);

export function currentOf<Value extends object>(source: Reloadable<Value>): Value {
  return typeof source === "function" ? source() : source;
}

export interface TlsServerEvents {
  /** The other end has proved itself. */
  accepted(socket: tls.TLSSocket): void;
  refused?(reason: string): void;
}

export const HANDSHAKE_TIMEOUT_MS = 5000;

/** A TLS server that follows changes of its credentials. Whether it asks for certificates is settled at the start. */
export function createTlsServer(
  source: Reloadable<Credentials>,
  fixed: tls.TlsOptions,
  events: TlsServerEvents,
): tls.Server {
  let credentials = currentOf(source);
  const requestCert = credentials.ca !== undefined;
  // A resumed session would skip the check of the certificate's chain.
  const secureOptions = requestCert ? constants.SSL_OP_NO_TICKET : 0;
  // `rejectUnauthorized` is stated outright, so that nothing in the environment can turn the check off.
  const always = { requestCert, rejectUnauthorized: true, secureOptions, handshakeTimeout: HANDSHAKE_TIMEOUT_MS };
  // Without a `ca`, Node would trust every public authority.
  const optionsFor = ({ cert, key, ca }: Credentials): tls.TlsOptions => ({
    ...fixed,
    ...always,
    cert,
    key,
    ca: ca ?? [],
  });

  const server = tls.createServer(optionsFor(credentials), (socket) => {
    const reason = credentials.refuses?.(socket.getPeerCertificate(true));
    if (reason === undefined) return events.accepted(socket);
    socket.destroy();
    events.refused?.(reason);
  });
  server.prependListener("connection", () => {
    const current = currentOf(source);
    if (current !== credentials) server.setSecureContext(optionsFor((credentials = current)));
  });
  return server.on("tlsClientError", (error: NodeJS.ErrnoException, socket) => {
    const reason = String(socket.authorizationError ?? error.code ?? error.message);
    socket.destroy();
    // That is how a probe of the port ends.
    if (reason !== "ECONNRESET") events.refused?.(reason);
  });
}

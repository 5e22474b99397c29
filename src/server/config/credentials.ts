import { X509Certificate } from "node:crypto";
import { statSync } from "node:fs";
import type { DetailedPeerCertificate } from "node:tls";
import { messageOf } from "../../base/errors.ts";
import type { Logger } from "../../base/logger.ts";
import type { TlsProtocol } from "../../node/credentials.ts";
import type { PeerTls } from "../../node/transport.ts";
import { commonNameIn, isValidFor } from "../../node/x509.ts";
import type { ClientTls } from "../../service/net/listener.ts";
import { type FileSetting, type PairFiles, parseFile, readCertificates, readKeyPair } from "./pem-files.ts";

export interface CredentialFiles {
  readonly pair: PairFiles;
  readonly outgoing?: PairFiles | undefined;
  readonly ca?: FileSetting | undefined;
  readonly crl?: FileSetting | undefined;
  readonly allowedNames?: readonly string[] | undefined;
  readonly allowedHosts?: readonly string[] | undefined;
  readonly protocol?: TlsProtocol | undefined;
}

/** A client port's TLS as plain data, which a front end can be sent. */
export interface ClientTlsFiles extends Omit<ClientTls, "credentials"> {
  readonly files: CredentialFiles;
}

export async function followClientTls({ files, ...rules }: ClientTlsFiles, logger: Logger): Promise<ClientTls> {
  return { ...rules, credentials: await followCredentials(files, logger) };
}

/**
 * Reads the files, and returns a function that reads them again whenever one has changed. While they are unusable, as
 * between the replacement of a certificate and of its key, the last good ones stay in force.
 */
export async function followCredentials(files: CredentialFiles, logger: Logger): Promise<() => PeerTls> {
  const { pair, outgoing, ca, crl } = files;
  const library = crl && (await import("./certificates.ts"));
  const paths = [pair.cert, pair.key, outgoing?.cert, outgoing?.key, ca, crl].flatMap((file) => file?.path ?? []);

  function load(): PeerTls {
    const [own, calling, trusted] = [readKeyPair(pair), outgoing && readKeyPair(outgoing), ca && readCertificates(ca)];
    const isRevoked = crl && parseFile(crl, "a revocation list", (bytes) => library!.revocationTest(bytes, trusted!));
    warnIfExpired(pair.cert, own.cert, logger);
    if (outgoing) warnIfExpired(outgoing.cert, calling!.cert, logger);
    if (ca) warnIfExpired(ca, trusted!, logger);
    return {
      ...own,
      outgoing: calling,
      ca: trusted,
      protocol: files.protocol,
      refuses: ca && ((certificate) => objection(certificate, files, isRevoked)),
      // Such a list tells members from clients by itself.
      sharedAuthority: files.allowedNames || files.allowedHosts ? false : undefined,
    };
  }

  let stamp = paths.map(stampOf).join();
  let credentials = load();
  return () => {
    const before = stamp;
    stamp = paths.map(stampOf).join();
    if (stamp === before) return credentials;
    try {
      credentials = load();
      logger.info({ event: "tls.reloaded" }, `reloaded ${pair.cert.label} and the files that go with it`);
    } catch (error) {
      logger.warn({ event: "tls.kept" }, `the earlier certificates stay in force: ${messageOf(error)}`);
    }
    return credentials;
  };
}

function stampOf(path: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return "unreadable";
  }
}

function warnIfExpired({ label }: FileSetting, pem: string, logger: Logger): void {
  const { validTo } = new X509Certificate(pem);
  if (Date.parse(validTo) < Date.now()) logger.warn({ event: "tls.expired" }, `${label} expired on ${validTo}`);
}

function objection(
  certificate: DetailedPeerCertificate,
  { allowedNames, allowedHosts }: CredentialFiles,
  isRevoked: ((certificate: DetailedPeerCertificate) => boolean) | undefined,
): string | undefined {
  const name = commonNameIn(certificate);
  const subject = `the certificate of ${JSON.stringify(name ?? "")}`;
  if (allowedNames && !allowedNames.some((allowed) => allowed === name)) return `${subject} has no allowed common name`;
  if (allowedHosts) {
    const x509 = new X509Certificate(certificate.raw);
    if (!allowedHosts.some((host) => isValidFor(x509, host))) return `${subject} is valid for no allowed host`;
  }
  return isRevoked?.(certificate) ? `${subject} has been revoked` : undefined;
}

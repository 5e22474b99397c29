import { X509Certificate } from "node:crypto";
import { statSync } from "node:fs";
import type { DetailedPeerCertificate } from "node:tls";
import { messageOf } from "../../base/errors.ts";
import type { Logger } from "../../base/logger.ts";
import type { TlsProtocol } from "../../node/credentials.ts";
import type { PeerTls } from "../../node/transport.ts";
import { commonNameIn, isValidFor } from "../../node/x509.ts";
import type { ClientTls } from "../../service/net/listener.ts";
import { readSettingFile } from "./files.ts";
import { type FileSetting, type PairFiles, parseFile, readCertificates, readKeyPair } from "./pem-files.ts";

export interface CredentialFiles {
  readonly pair: PairFiles;
  readonly outgoing?: PairFiles | undefined;
  readonly ca?: FileSetting | undefined;
  readonly crl?: FileSetting | undefined;
  readonly allowedNames?: readonly string[] | undefined;
  readonly allowedHosts?: readonly string[] | undefined;
  readonly protocol?: TlsProtocol | undefined;
  /** Set if the files come with their contents: their state on disk when they were last looked at. */
  readonly stamp?: string | undefined;
}

export interface FollowedCredentials {
  (): PeerTls;
  /** With the contents that are in force, which the disk may no longer have. */
  files(): CredentialFiles;
}

/** A client port's TLS as plain data, which a front end can be sent. */
export interface ClientTlsFiles extends Omit<ClientTls, "credentials"> {
  readonly files: CredentialFiles;
}

export async function followClientTls(
  { files, ...rules }: ClientTlsFiles,
  logger: Logger,
): Promise<{ readonly tls: ClientTls; readonly filesInForce: () => ClientTlsFiles }> {
  const credentials = await followCredentials(files, logger);
  return { tls: { ...rules, credentials }, filesInForce: () => ({ ...rules, files: credentials.files() }) };
}

/**
 * Reads the files, and returns a function that reads them again whenever one has changed. While they are unusable, as
 * between the replacement of a certificate and of its key, the last good ones stay in force.
 */
export async function followCredentials(files: CredentialFiles, logger: Logger): Promise<FollowedCredentials> {
  const { pair, outgoing, ca, crl } = files;
  const library = crl && (await import("./certificates.ts"));
  const paths = [pair.cert, pair.key, outgoing?.cert, outgoing?.key, ca, crl].flatMap((file) => file?.path ?? []);

  function load({ pair, outgoing, ca, crl }: CredentialFiles): PeerTls {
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

  let stamp = files.stamp ?? paths.map(stampOf).join();
  let inForce = files.stamp === undefined ? withContents(files) : files;
  let credentials = load(inForce);
  function current(): PeerTls {
    const before = stamp;
    stamp = paths.map(stampOf).join();
    if (stamp === before) return credentials;
    try {
      const read = withContents(files);
      credentials = load(read);
      inForce = read;
      logger.info({ event: "tls.reloaded" }, `reloaded ${pair.cert.label} and the files that go with it`);
    } catch (error) {
      logger.warn({ event: "tls.kept" }, `the earlier certificates stay in force: ${messageOf(error)}`);
    }
    return credentials;
  }
  return Object.assign(current, {
    files(): CredentialFiles {
      current();
      return { ...inForce, stamp };
    },
  });
}

function withContents(files: CredentialFiles): CredentialFiles {
  const read = ({ path, label }: FileSetting): FileSetting => ({ path, label, content: readSettingFile(path, label) });
  const readPair = ({ cert, key }: PairFiles): PairFiles => ({ cert: read(cert), key: read(key) });
  const { pair, outgoing, ca, crl } = files;
  return {
    ...files,
    pair: readPair(pair),
    outgoing: outgoing && readPair(outgoing),
    ca: ca && read(ca),
    crl: crl && read(crl),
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

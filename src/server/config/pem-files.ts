import { createPrivateKey, type KeyObject, X509Certificate } from "node:crypto";
import { createSecureContext } from "node:tls";
import { reasonOf } from "../../node/tls-failures.ts";
import { certificatesIn } from "../../node/x509.ts";
import { invalid } from "../../runtime/settings.ts";
import { placeOf, readSettingFile } from "./files.ts";

export interface FileSetting {
  readonly path: string;
  readonly label: string;
  /** If it has been read already. */
  readonly content?: Buffer | undefined;
}

export type PairFiles = Readonly<Record<"cert" | "key", FileSetting>>;

/** `parse` may throw, to say why the file is not what was `expected`. */
export function parseFile<Value>(
  { path, label, content }: FileSetting,
  expected: string,
  parse: (bytes: Buffer) => Value,
): Value {
  const bytes = content ?? readSettingFile(path, label);
  try {
    return parse(bytes);
  } catch (error) {
    return invalid(`${placeOf(path, label)} is not ${expected}: ${reasonOf(error)}`);
  }
}

export function readCertificates(file: FileSetting): string {
  return parseFile(file, "a certificate in PEM form", (bytes) => {
    const pem = textOf(bytes);
    // All are read, because OpenSSL would stop at a damaged one and say nothing.
    if (certificatesIn(pem).length > 0) return pem;
    throw new Error(pem.includes("PRIVATE KEY-----") ? "it holds a key" : noBlock("CERTIFICATE"));
  });
}

export function readKeyPair(files: PairFiles): Record<"cert" | "key", string> {
  const cert = readCertificates(files.cert);
  const key = parseFile(files.key, `the key of ${files.cert.label}`, (bytes) => {
    const pem = textOf(bytes);
    if (!pem.includes("PRIVATE KEY-----")) throw new Error(noBlock("PRIVATE KEY"));
    if (/BEGIN ENCRYPTED|Proc-Type: 4,ENCRYPTED/.test(pem))
      throw new Error("it is encrypted; decrypt it with `openssl pkey`");
    // OpenSSL takes a key of another type than the certificate's for the start of a second pair.
    if (!new X509Certificate(cert).checkPrivateKey(parseKey(pem))) throw new Error("they do not match");
    return pem;
  });
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    invalid(`${placeOf(files.cert.path, files.cert.label)} cannot be used: ${reasonOf(error)}`);
  }
  return { cert, key };
}

function parseKey(pem: string): KeyObject {
  try {
    return createPrivateKey(pem);
  } catch (cause) {
    throw new Error("it is damaged, or its lines are indented or joined", { cause });
  }
}

/** What stands around PEM's blocks may be in any encoding. */
function textOf(bytes: Buffer): string {
  return new TextDecoder().decode(bytes);
}

function noBlock(kind: string): string {
  return `it has no lines from -----BEGIN ${kind}----- to -----END ${kind}----- in ASCII`;
}

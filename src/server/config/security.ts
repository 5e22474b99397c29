import type { Logger } from "../../base/logger.ts";
import { invalid } from "../../runtime/settings.ts";
import type { ServerOptions } from "../options.ts";
import { addressOf, type Endpoint, isLoopback, parseUrl, urlOf } from "../../service/net/urls.ts";
import type { Addresses } from "./addresses.ts";
import { selfSignedFiles } from "./auto-tls.ts";
import type { SettingName } from "./catalog.ts";
import { type ClientTlsFiles, type CredentialFiles, followCredentials } from "./credentials.ts";
import { readSettingText } from "./files.ts";
import type { Given } from "./given.ts";
import type { FileSetting, PairFiles } from "./pem-files.ts";
import type { Environment } from "./sources.ts";
import { resolveProtocol } from "./tls-protocol.ts";

const NAMES = {
  client: {
    cert: "cert-file",
    key: "key-file",
    auto: "auto-tls",
    ca: "trusted-ca-file",
    auth: "client-cert-auth",
    crl: "client-crl-file",
    names: "client-cert-allowed-cn",
    hosts: "client-cert-allowed-hostname",
  },
  peer: {
    cert: "peer-cert-file",
    key: "peer-key-file",
    auto: "peer-auto-tls",
    ca: "peer-trusted-ca-file",
    auth: "peer-client-cert-auth",
    crl: "peer-crl-file",
    names: "peer-cert-allowed-cn",
    hosts: "peer-cert-allowed-hostname",
  },
} as const;
type Side = keyof typeof NAMES;

export interface SecurityContext {
  readonly given: Given;
  readonly addresses: Addresses;
  readonly dir: string;
  readonly logger: Logger;
}

export function defaultScheme(given: Given, side: Side): Endpoint["scheme"] {
  return given.text(NAMES[side].cert) !== undefined || given.switch(NAMES[side].auto) ? "https" : "http";
}

export async function clientSecurity(context: SecurityContext): Promise<ClientTlsFiles | undefined> {
  const { given, addresses, logger } = context;
  const protocol = resolveProtocol(given);
  const files = filesOf(given, "client");
  const listeners = [...addresses.clients, ...addresses.metrics];
  const secure = listeners.find(({ scheme }) => scheme === "https");
  if (secure && !files) invalid(`${urlOf(secure)} needs --cert-file and --key-file, or --auto-tls`);
  if (files && !secure)
    invalid("a certificate is set, but none of --listen-client-urls is https, so it would protect nothing");

  for (const plain of addresses.clients.filter((each) => each.scheme === "http" && !isLoopback(each))) {
    // Without that flag the first one comes from --address, and nobody has chosen to go without TLS.
    if (plain === addresses.clients[0] && given.list("listen-client-urls") === undefined) {
      invalid(
        `anyone who can reach the client port ${addressOf(plain)} could read and change the data: give --cert-file, ` +
          `--key-file and --trusted-ca-file (see \`quorate certs\`), or accept that with --listen-client-urls ${urlOf(plain)}`,
      );
    }
    logger.warn(
      { event: "clients.insecure" },
      `the client port ${addressOf(plain)} is open beyond loopback, with no TLS`,
    );
  }
  if (!files) return undefined;
  const hosts = [...listeners, ...(given.list("advertise-client-urls", parseUrl) ?? [])];
  return {
    ...protocol,
    files: await withPair(context, "client", files, hosts),
    namesUsers: given.switch("client-cert-auth"),
  };
}

export async function peerSecurity(
  context: SecurityContext,
  environment: Environment,
): Promise<Pick<ServerOptions, "secret" | "tls" | "insecure">> {
  const { given, addresses, logger } = context;
  const secretFile = given.text("secret-file");
  const secret = secretFile ? readSettingText(secretFile, given.label("secret-file")) : environment.QUORATE_SECRET;
  const files = filesOf(given, "peer");
  const outgoing = pairOf(given, "peer-client-cert-file", "peer-client-key-file");
  if (outgoing && !files?.pair) invalid(`${outgoing.cert.label} needs --peer-cert-file`);
  if (files?.pair && secret !== undefined) invalid(`give a secret or ${files.pair.cert.label}, not both`);
  if (files?.pair && !files.ca)
    invalid(`${files.pair.cert.label} needs --peer-trusted-ca-file, to tell members from strangers`);
  const protocol = resolveProtocol(given);
  if (secret !== undefined && protocol.maxVersion === "TLSv1.2") {
    invalid(`${given.label("tls-max-version")} cannot be honoured: members with a secret use only TLS 1.3`);
  }
  // It does all that a self-signed certificate would, and more.
  if (secret !== undefined) return { secret };

  const secure = addresses.peers.find(({ scheme }) => scheme === "https");
  if (secure && !files) invalid(`${urlOf(secure)} needs --peer-cert-file, --peer-auto-tls or --secret-file`);
  const exposed = files?.ca ? undefined : addresses.peers.find((each) => !isLoopback(each));
  if (exposed) {
    const risk = `anyone who can reach the peer port ${addressOf(exposed)} can read and change the data`;
    const advice = "give every member the same --secret-file";
    // Only what is started in etcd's terms is allowed etcd's openness.
    if (given.text("address") !== undefined) invalid(`${risk}: ${advice}`);
    logger.warn({ event: "peers.insecure" }, `${risk}: ${advice}`);
  }
  const complete = files && (await withPair(context, "peer", { ...files, outgoing, protocol }, addresses.peers));
  const tls = complete && (await followCredentials(complete, logger));
  return { tls, insecure: !files?.ca && (files !== undefined || exposed !== undefined) };
}

/** Without `pair`, the certificate is to be self-signed. */
type Files = Partial<CredentialFiles>;

/** Undefined if this side has no TLS. A check that was asked for and could not be made is an error. */
function filesOf(given: Given, side: Side): Files | undefined {
  const names = NAMES[side];
  const [pair, ca, crl] = [pairOf(given, names.cert, names.key), fileOf(given, names.ca), fileOf(given, names.crl)];
  const [allowedNames, allowedHosts] = [given.list(names.names), given.list(names.hosts)];
  const check = given.switch(names.auth)
    ? names.auth
    : [names.crl, names.names, names.hosts].find((name) => given.text(name));
  if (check && !ca) invalid(`${given.label(check)} needs --${names.ca}`);
  const isAuto = given.switch(names.auto);
  // Members would refuse each other's self-signed certificates.
  if (ca && !pair && (side === "peer" || !isAuto)) invalid(`${ca.label} needs --${names.cert} and --${names.key}`);
  return pair || isAuto ? { pair, ca, crl, allowedNames, allowedHosts } : undefined;
}

async function withPair(
  { given, dir }: SecurityContext,
  side: Side,
  files: Files,
  endpoints: readonly Endpoint[],
): Promise<CredentialFiles> {
  const years = given.integer("self-signed-cert-validity", 0, 100) || 1;
  return { ...files, pair: files.pair ?? (await selfSignedFiles(dir, side, endpoints, years)) };
}

function fileOf(given: Given, name: SettingName): FileSetting | undefined {
  const path = given.text(name);
  return path === undefined ? undefined : { path, label: given.label(name) };
}

function pairOf(given: Given, certName: SettingName, keyName: SettingName): PairFiles | undefined {
  const [cert, key] = [fileOf(given, certName), fileOf(given, keyName)];
  if (!cert !== !key) invalid(`${given.label(certName)} and ${given.label(keyName)} must be given together`);
  return cert && key && { cert, key };
}

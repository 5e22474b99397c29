import { readdirSync } from "node:fs";
import { join } from "node:path";
import protobuf from "protobufjs";

const directory = join(import.meta.dirname, "../../proto");
const sources = readdirSync(directory).filter((name) => name.endsWith(".proto"));
const root = protobuf.loadSync(sources.map((name) => join(directory, name))).resolveAll();

const mapLeaves = (value, convert, name?) => {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, convert, name));
  if (value?.constructor !== Object) return convert(value, name);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, convert, key)]));
};

const toWire = (value, name) =>
  typeof value === "string" && ["key", "rangeEnd", "value"].includes(name) ? Buffer.from(value, "latin1") : value;

function fromWire(value) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString("latin1");
  if (typeof value !== "bigint") return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** Messages as plain objects without their defaults: bytes are Latin-1 strings, and integers past 2^53 are decimal. */
function codec(type) {
  return {
    encode: (message) => type.encode(type.fromObject(mapLeaves(message, toWire))).finish(),
    decode: (bytes) => mapLeaves(type.toObject(type.decode(bytes), { longs: BigInt }), fromWire),
  };
}

/** For a name such as "KV/Put". Read from the .proto files, so it shares no code with the server. */
export function rpc(name) {
  const [serviceName, methodName] = name.split("/");
  const service = root.lookupService(serviceName);
  const { resolvedRequestType, resolvedResponseType } = service.methods[methodName];
  const path = `/${service.fullName.slice(1)}/${methodName}`;
  return { path, request: codec(resolvedRequestType), response: codec(resolvedResponseType) };
}

import type { Field, Long, Type } from "protobufjs";

type Message = Readonly<Record<string, unknown>>;

/** A response as etcd's gateway writes it: the definitions' field names, no defaults, 64-bit numbers in quotes. */
export function toJson(type: Type, bytes: Buffer): string {
  return writeMessage(type, type.decode(bytes) as unknown as Message);
}

function writeMessage(type: Type, message: Message): string {
  let text = "";
  for (const field of type.fieldsArray) {
    const value = message[field.name];
    if (value === null || value === undefined || (!field.partOf && isDefault(field, value))) continue;
    const written = field.repeated
      ? `[${(value as unknown[]).map((item) => writeValue(field, item)).join(",")}]`
      : writeValue(field, value);
    text += `${text === "" ? "" : ","}"${field.name}":${written}`;
  }
  return `{${text}}`;
}

function isDefault({ repeated, type, long }: Field, value: unknown): boolean {
  if (repeated || type === "bytes") return (value as ArrayLike<unknown>).length === 0;
  return long ? (value as Long).low === 0 && (value as Long).high === 0 : !value;
}

function writeValue({ type, long, resolvedType }: Field, value: unknown): string {
  if (type === "bytes") return `"${(value as Buffer).toString("base64")}"`;
  if (long) return `"${toInteger(value as Long)}"`;
  if (!resolvedType) return JSON.stringify(value);
  if ("values" in resolvedType) return JSON.stringify(resolvedType.valuesById[value as number] ?? value);
  return writeMessage(resolvedType, value as Message);
}

function toInteger({ high, low, unsigned }: Long): number | bigint {
  return high === 0 ? low >>> 0 : (BigInt(unsigned ? high >>> 0 : high) << 32n) | BigInt(low >>> 0);
}

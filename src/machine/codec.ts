import { ByteReader, ByteWriter } from "../base/bytes.ts";
import { decodeValue } from "./decode-value.ts";
import { encodeValue } from "./encode-value.ts";

/** In a buffer of its own. */
export function valueToBytes(value: unknown, subject: string): Uint8Array {
  const writer = new ByteWriter(64);
  encodeValue(writer, value, subject);
  return writer.finish();
}

export function valueFromBytes(bytes: Uint8Array): unknown {
  const reader = new ByteReader(bytes);
  const value = decodeValue(reader);
  reader.expectEnd();
  return value;
}

/** A deep copy, under the same rules as a command's argument. */
export function copyValue<Value>(value: Value, subject: string): Value {
  const isImmutable = value === null || (typeof value !== "object" && typeof value !== "function");
  return isImmutable ? value : (valueFromBytes(valueToBytes(value, subject)) as Value);
}

import { ByteWriter } from "../base/bytes.ts";

/** A command in the log is one of these bytes, then the client's request as it arrived. The numbers never change. */
export const CommandTag = { put: 1, deleteRange: 2, txn: 3, compact: 4 } as const;
export type CommandTag = (typeof CommandTag)[keyof typeof CommandTag];

const writer = new ByteWriter(64 * 1024);

/** `request` is the protobuf message that goes with the tag. */
export function encodeCommand(tag: CommandTag, request: Uint8Array): Uint8Array {
  return writer.byte(tag).raw(request).finish();
}

import { ByteReader } from "../../base/bytes.ts";
import { PlainMachine } from "../../machine/plain-machine.ts";
import { batchHeaderLayout, readCommand } from "../../runtime/commands/batch.ts";

export type Register = PlainMachine<{ x: number }>;

/** The playground's state machine: one number, called x. */
export function createRegister(): Register {
  return new PlainMachine({
    state: () => ({ x: 0 }),
    commands: { set: (state, value) => void (state.x = value as number) },
  });
}

const codec = createRegister();

export function encodeWrite(value: number): Uint8Array {
  return codec.encodeCommand("set", value);
}

/** Such as `x=3`, or `x=3,4` for two writes that share an entry. */
export function describeBatch(batch: Uint8Array): string {
  const reader = new ByteReader(batch);
  const values: number[] = [];
  batchHeaderLayout.read(reader);
  while (reader.remaining > 0) values.push(codec.decodeCommand(readCommand(reader).bytes).argument as number);
  return `x=${values.join(",")}`;
}

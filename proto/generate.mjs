// Run `npm run proto` after changing a .proto file, and commit what it writes.
import { readdirSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import protobuf from "protobufjs";
import { pbjs, pbts } from "protobufjs-cli";

process.chdir(import.meta.dirname);
const sources = readdirSync(".").filter((name) => name.endsWith(".proto"));
const omitted = ["create", "verify", "convert", "delimited", "typeurl", "service"].map((part) => `--no-${part}`);
const output = "generated/etcd.js";
const generate = (...flags) =>
  promisify(pbjs.main)([
    "-t",
    "static-module",
    "-w",
    "esm",
    "-r",
    "quorate",
    "-o",
    output,
    ...omitted,
    ...flags,
    ...sources,
  ]);

// The types come from the comments, which the shipped code then does without.
await generate();
await promisify(pbts.main)(["--no-comments", "-o", "generated/etcd.d.ts", output]);
await generate("--no-comments");

// The JSON gateway works from the definitions themselves, with the field names as they are written.
const schema = new protobuf.Root().loadSync(sources, { keepCase: true });
writeFileSync("generated/schema.json", `${JSON.stringify(schema, null, 1)}\n`);

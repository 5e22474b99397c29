// Run `npm run proto` after changing a .proto file, and commit what it writes.
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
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

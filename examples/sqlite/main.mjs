// A replicated SQL prompt. After `npm install` here, in three terminals: node main.mjs a (b, c).
import { createInterface } from "node:readline";
import { startNode } from "quorate";
import { SqliteMachine } from "./sqlite-machine.mjs";

const members = { a: "127.0.0.1:7001", b: "127.0.0.1:7002", c: "127.0.0.1:7003" };
const id = process.argv[2];
const machine = new SqliteMachine(`data/${id}-cache`);
const node = await startNode({ id, members, dir: `data/${id}`, machine });

for await (const sql of createInterface({ input: process.stdin })) {
  const isQuery = /^\s*select\b/i.test(sql);
  const answer = isQuery ? node.read((database) => database.query(sql)) : node.propose(SqliteMachine.command(sql));
  console.log(JSON.stringify(await answer.catch((error) => ({ error: error.message, outcome: error.outcome }))));
}
await node.close();

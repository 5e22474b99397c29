import { expect, test } from "vitest";
import { openRequest, post } from "../support/http-client.ts";
import { eventually } from "../support/resources.ts";
import { serverInProcess } from "../support/servers.ts";
import { realEtcd } from "./etcd.ts";

const MAX_ID = "9223372036854775807";
const ofSize = (bytes) => `{"key":"YQ==","value":"${Buffer.alloc(bytes).toString("base64")}"}`;
const each = (path, ...bodies) => bodies.map((body) => [path, body]);
const ranges = (...fields) => each("v3/kv/range", ...fields.map((field) => `{"key":"YQ==",${field}}`));

const requests = [
  ...each("v3/kv/put", '{"key":"YQ==","value":"/+8="}', '{"key":"Yg==","value":null,"other":[{}]}', "", "{}", "null"),
  ...each("v3beta/kv/put", '{"key":"YQ==","value":"Y\\nw==","prevKv":true}', '{"key":"YQ==","lease":1}'),
  ...each("v3/kv/put", ofSize(1_600_000), ofSize(2_200_000)),
  ...each(
    "v3/kv/range",
    "{",
    "x",
    "[]",
    "1",
    '"a"',
    "{,}",
    "{'key':1}",
    '{"key" 1}',
    '{"key":"YQ==" 1}',
    '{"a":[1 2]}',
  ),
  ...each("v3/kv/range", '{"key":"YQ==",}', '{"key":"Y', '{"key":1}', '{"key":true}', '{"key":{}}', '{"Key":"YQ=="}'),
  ...each("v3/kv/range", '{"key":"foo"}', '{"key":"hello"}', '{"key":"ab-_"}', '{"key":"/a b"}', '{"key":"YQ=="} more'),
  ...ranges('"range_end":"AA=="', '"rangeEnd":"AA==","limit":1', '"range_end":"AA==","limit":"1","keys_only":true'),
  ...ranges('"range_end":"AA==","sort_order":"DESCEND"', '"range_end":"AA==","sortOrder":2,"sort_target":"MOD"'),
  ...ranges('"sort_order":"descend"', '"sort_order":"2"', '"sort_order":null', '"count_only":true,"countOnly":false'),
  ...ranges('"limit":1.0', '"limit":"1e2"', '"limit":""', '"limit":9223372036854775808', '"limit":true', '"limit":[]'),
  ...ranges('"keys_only":"true"', '"keys_only":1', '"revision":2', '"revision":99', '"revision":-1'),
  ...each(
    "v3/kv/txn",
    '{"compare":[{"key":"YQ==","target":"CREATE","create_revision":0}],"failure":[{"requestRange":{"key":"YQ=="}},{"request_txn":{}}]}',
    '{"compare":[{"key":"Yw==","target":"MOD","mod_revision":"0"}],"success":[{"request_put":{"key":"Yw=="}},{"request_delete_range":{"key":"Yg==","prev_kv":true}}]}',
    '{"success":[{"request_put":{"key":"YQ=="}},{"request_put":{"key":"YQ=="}}]}',
    '{"success":{}}',
    '{"success":[1]}',
  ),
  ...each("v3/kv/compaction", '{"revision":3}', '{"revision":3}'),
  ...each("v3/kv/deleterange", '{"key":"Yw==","prev_kv":true}', '{"key":"Yw=="}'),
  ...each("v3/lease/grant", `{"ID":${MAX_ID},"TTL":100}`, `{"ID":"${MAX_ID}","TTL":100}`, '{"TTL":9000000001}'),
  ...each("v3/kv/put", `{"key":"YQ==","lease":${MAX_ID}}`),
  ...ranges('"serializable":true'),
  ...each("v3/lease/keepalive", `{"ID":${MAX_ID}}`, `{"ID":1}\n{"ID":2}`, "", "{", "x", '{"ID":true}'),
  ...each("v3/lease/leases", ""),
  ...each("v3/lease/timetolive", '{"ID":-5}'),
  ...each("v3/lock/lock", `{"name":"bA==","lease":${MAX_ID}}`),
  ...each("v3/election/leader", '{"name":"ZQ=="}'),
  ...each("v3/election/campaign", `{"name":"ZQ==","lease":${MAX_ID},"value":"dg=="}`),
  ...each("v3/election/observe", "x"),
  ...each("v3/watch", "x"),
  ...each("v3/kv/lease/revoke", `{"ID":${MAX_ID}}`, `{"ID":${MAX_ID}}`),
  ...each("v3/cluster/member/add", "{}", '{"peerURLs":["x"]}', '{"peerURLs":[1]}', '{"peerURLs":"x"}'),
  ...each("v3/cluster/member/remove", '{"ID":1}', '{"ID":18446744073709551615}', '{"ID":-1}'),
  ...each("v3/cluster/member/promote", '{"ID":1}'),
  ...each("v3/cluster/member/list", ""),
  ...each("v3/nothing", ""),
  ...each("v3/kv/range/", ""),
  ...each("version", ""),
  ["v3/kv/range", "", { method: "GET" }],
  ["v3/kv/range", '{"key":"YQ=="}', { headers: { "Grpc-Timeout": "x" } }],
  ["v3/kv/range", '{"key":"YQ=="}', { headers: { "Grpc-Metadata-hasleader": "true", "Content-Type": "text/xml" } }],
];

/** Leaves the text as it is, but for what differs between any two clusters. */
const masked = (text) =>
  text
    .replace(/"(cluster_id|member_id|raft_term)":"\d+"/g, '"$1":"?"')
    .replace(/"ID":"\d+","name":"\w+"/g, "member")
    .replace(/127\.0\.0\.1:\d+/g, "address");

async function bothServers() {
  const [etcd, { client }] = [await realEtcd(), await serverInProcess()];
  return [etcd.url, client.url];
}

test("the gateway answers with etcd's status, type and body, byte for byte", async () => {
  const urls = await bothServers();
  for (const [path, body, options] of requests) {
    const [theirs, ours] = await Promise.all(
      urls.map(async (url) => {
        const { status, headers, text } = await post(`${url}/${path}`, body, options);
        return `${status} ${headers["content-type"]} ${masked(text)}`;
      }),
    );
    expect.soft(ours, `${path} ${body.slice(0, 200)}`).toBe(theirs);
  }
});

test("a watch outlives its request's body, and gives etcd's lines", async () => {
  const transcripts = [];
  for (const url of await bothServers()) {
    const watch = openRequest(`${url}/v3/watch`);
    watch.request.end('{"create_request":{"key":"YQ==","range_end":"AA==","prev_kv":true,"filters":[]}}');
    const steps = [{ key: "YQ==", value: "MQ==" }, { key: "YQ==", value: "Mg==" }, { key: "YQ==" }];
    await eventually(() => watch.lines.length === 1);
    for (const [i, body] of steps.entries()) {
      await post(`${url}/v3/kv/${body.value ? "put" : "deleterange"}`, body);
      await eventually(() => watch.lines.length === i + 2);
    }
    transcripts.push(masked(watch.text));
  }
  expect(transcripts[1]).toBe(transcripts[0]);
});

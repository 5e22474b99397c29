import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../src/server/index.ts";
import { grpcClient } from "../support/grpc-client.ts";
import { eventually, temporaryDirectory } from "../support/resources.ts";
import { freeUrl, serverInProcess } from "../support/servers.ts";

const addressOf = (url) => new URL(url).host;

test("members are added, promoted only when asked, moved and removed", async () => {
  const { server, client, peerUrl } = await serverInProcess();
  const refusal = async (method, request) => (await client.attempt(`Cluster/${method}`, request)).error;
  const voters = () => server.node.status().members.flatMap(({ id, voter }) => (voter ? [id] : []));
  async function join(id, url) {
    const joined = await startServer({
      id,
      dir: temporaryDirectory(),
      address: addressOf(url),
      join: addressOf(peerUrl),
    });
    onTestFinished(() => joined.close());
    await grpcClient(joined.url).call("KV/Range", { key: "caught up" });
    return joined;
  }

  const [learnerUrl, voterUrl, movedUrl] = [await freeUrl(), await freeUrl(), await freeUrl()];
  const added = await client.call("Cluster/MemberAdd", { peerURLs: [learnerUrl], isLearner: true });
  const { ID } = added.member;
  expect(added.member).toEqual({ ID, peerURLs: [learnerUrl], isLearner: true });
  expect(added.members).toContainEqual(added.member);
  expect((await refusal("MemberPromote", { ID })).message).toContain("in sync with leader");
  const learner = await join("learner", learnerUrl);

  const { member } = await client.call("Cluster/MemberAdd", { peerURLs: [movedUrl] });
  expect(member.isLearner).toBeUndefined();
  await client.call("Cluster/MemberUpdate", { ID: member.ID, peerURLs: [voterUrl] });
  await join("voter", voterUrl);
  await eventually(() => voters().includes("voter"));
  expect(voters()).not.toContain("learner");

  const { members } = await client.call("Cluster/MemberPromote", { ID });
  expect(members).toContainEqual({ ID, name: "learner", peerURLs: [learnerUrl], clientURLs: [learner.url] });
  expect(await refusal("MemberPromote", { ID })).toEqual({
    code: 9,
    message: "etcdserver: can only promote a learner member",
  });
  expect((await refusal("MemberUpdate", { ID, peerURLs: [voterUrl] })).message).toContain("Peer URLs already exists");
  expect((await refusal("MemberUpdate", { ID, peerURLs: ["http://h:0"] })).code).toBe(3);

  // Through the member itself, which answers before it stops.
  const removed = await grpcClient(learner.url).call("Cluster/MemberRemove", { ID });
  expect(removed.members.map(({ name }) => name)).toEqual(["only", "voter"]);
  expect((await learner.stopped).code).toBe("REMOVED");
  expect((await refusal("MemberRemove", { ID })).code).toBe(5);
});

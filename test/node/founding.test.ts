import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Cluster, countOn, loopbackAddress } from "../support/cluster.ts";
import { eventually } from "../support/resources.ts";

describe("founding", () => {
  test("takes every listed member, and those waiting say for whom", async () => {
    const cluster = await Cluster.plan();
    const a = await cluster.start("a");
    await cluster.start("b");
    await eventually(() => a.status().waitingFor.join() === "c");
    expect(a.status().role).toBe("waiting");
    await expect(a.commands.add(1, { timeoutMs: 50 })).rejects.toThrow(/waiting for c .* to found the cluster/);
    const early = a.commands.add(5);
    await cluster.start("c");
    expect(await early).toBe(5);
  });

  test("refuses a member with another list", async () => {
    const cluster = await Cluster.plan();
    await cluster.start("a");
    const { a, b } = cluster.members;
    await expect(cluster.start("b", { members: { a, b } })).rejects.toMatchObject({ code: "MEMBERS_MISMATCH" });
  });

  test("happens once: a majority restarts alone, with or without the list", async () => {
    const cluster = await Cluster.found();
    await cluster.nodes.a.commands.add(3);
    const { clusterId } = cluster.nodes.a.status();
    await cluster.closeAll();
    const a = await cluster.start("a", { members: undefined });
    await cluster.start("b");
    expect(await countOn(a)).toBe(3);
    expect(a.status().clusterId).toBe(clusterId);
  });

  test("an edited list, or another member's directory, is a named error", async () => {
    const cluster = await Cluster.found();
    await cluster.closeAll();
    const edited = cluster.start("a", { members: { a: cluster.members.a } });
    await expect(edited).rejects.toMatchObject({ code: "MEMBERS_MISMATCH" });
    await expect(cluster.start("a", { dir: cluster.dir("b") })).rejects.toMatchObject({ code: "IDENTITY_MISMATCH" });
  });

  test("a taken address is a named error, and leaves the directory free", async () => {
    const cluster = await Cluster.found("a");
    const members = { z: cluster.members.a };
    await expect(cluster.start("z", { members })).rejects.toMatchObject({ code: "LISTEN_FAILED" });
    const z = await cluster.start("z", { members: { z: await loopbackAddress() } });
    expect(await z.commands.add(1)).toBe(1);
  });

  test("only the owner can read the data", async () => {
    const dir = (await Cluster.found("a")).dir("a");
    for (const name of [".", ...readdirSync(dir)]) expect(statSync(join(dir, name)).mode & 0o077).toBe(0);
  });
});

describe("a member that lost its disk", () => {
  async function withoutC() {
    const cluster = await Cluster.found();
    for (let i = 0; i < 20; i++) await cluster.nodes.c.commands.add(1);
    const { uid } = cluster.nodes.c.status();
    await cluster.nodes.c.close();
    return { cluster, uid };
  }

  async function expectRejoin(cluster, oldUid, count) {
    const c = await cluster.start("c", { rejoin: true });
    expect(await countOn(c)).toBe(count);
    await cluster.votersBecome("abc");
    expect(c.status().uid).not.toBe(oldUid);
  }

  test("is refused when wiped, and comes back as a new member with rejoin", async () => {
    const { cluster, uid } = await withoutC();
    rmSync(cluster.dir("c"), { recursive: true });
    const refusal = { code: "DATA_LOST", message: expect.stringContaining("rejoin") };
    await expect(cluster.start("c")).rejects.toMatchObject(refusal);
    await expectRejoin(cluster, uid, 20);
  });

  test("is refused when damaged, and rejoin keeps the damaged files", async () => {
    const { cluster, uid } = await withoutC();
    const segment = readdirSync(cluster.dir("c")).find((name) => name.startsWith("log-"));
    const bytes = readFileSync(join(cluster.dir("c"), segment));
    bytes[300] ^= 1;
    writeFileSync(join(cluster.dir("c"), segment), bytes);
    await expect(cluster.start("c")).rejects.toMatchObject({ code: "CORRUPT" });
    await expectRejoin(cluster, uid, 20);
    const retired = readdirSync(cluster.dir("c")).find((name) => name.startsWith("retired-") && name.endsWith(segment));
    expect(readFileSync(join(cluster.dir("c"), retired)).equals(bytes)).toBe(true);
  });

  test("stops when it was rolled back to an older copy of its directory", async () => {
    const { cluster, uid } = await withoutC();
    cpSync(cluster.dir("c"), cluster.dir("copy"), { recursive: true });
    await cluster.start("c");
    await cluster.nodes.a.commands.add(1);
    const leader = await cluster.leader();
    await eventually(() => leader.status().members.every(({ matchIndex }) => matchIndex === leader.status().lastIndex));
    await cluster.nodes.c.close();
    rmSync(cluster.dir("c"), { recursive: true });
    cpSync(cluster.dir("copy"), cluster.dir("c"), { recursive: true });
    const verdict = await cluster.start("c").then(
      (c) => c.stopped,
      (error) => error,
    );
    expect(verdict).toMatchObject({ code: "DATA_LOST" });
    await expectRejoin(cluster, uid, 21);
  });

  test("cannot found a second cluster with another wiped member", async () => {
    const cluster = await Cluster.found();
    await cluster.closeAll();
    for (const id of "bc") rmSync(cluster.dir(id), { recursive: true });
    const b = await cluster.start("b");
    await cluster.start("c");
    await expect(b.commands.add(1, { timeoutMs: 500 })).rejects.toThrow(/waiting for a /);
  });
});

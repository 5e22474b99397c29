import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { devCluster, leaderOf } from "../support/servers.ts";

test("etcdctl works against quorate dev, and carries on after the leader is killed", async () => {
  const { members, start } = await devCluster();
  const dev = await start();
  const [, ETCDCTL_ENDPOINTS] = await dev.prints(/export ETCDCTL_ENDPOINTS=(\S+)/);
  const env = { PATH: process.env.PATH, ETCDCTL_ENDPOINTS };
  const etcdctl = (command, input?) =>
    execFileSync("etcdctl", command.split(" "), { env, input, encoding: "utf8", stdio: "pipe" }).trim();
  const swap = (from, to) => etcdctl("txn", `value("greeting") = "${from}"\n\nput greeting ${to}\n\nget greeting\n\n`);

  expect(etcdctl("put greeting hello")).toBe("OK");
  expect(etcdctl("get greeting")).toBe("greeting\nhello");
  expect(swap("hello", "hi")).toBe("SUCCESS\n\nOK");
  expect(swap("hello", "hey")).toBe("FAILURE\n\ngreeting\nhi");
  expect(etcdctl("member list").match(/, started, /g)).toHaveLength(3);
  expect(etcdctl("endpoint status").match(/, 3\.6\.0, /g)).toHaveLength(3);

  const leader = await leaderOf(members);
  process.kill(dev.pidOf(leader), "SIGKILL");
  await dev.prints(/was killed/);
  expect(swap("hi", "again")).toBe("SUCCESS\n\nOK");
  expect(etcdctl("put other 1")).toBe("OK");
  expect(etcdctl("get --from-key a --print-value-only")).toBe("again\n1");
  expect(etcdctl("get greeting --rev 2 --print-value-only")).toBe("hello");
  expect(etcdctl("compact 3")).toBe("compacted revision 3");
  expect(() => etcdctl("get greeting --rev 2")).toThrow("required revision has been compacted");
  expect(etcdctl("del --prefix g")).toBe("1");
});

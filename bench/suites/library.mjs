import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startMembers } from "../support/library-cluster.mjs";
import { freeAddress } from "../support/scope.mjs";

const quorate = (kind, load) => async (scope, seconds) => {
  const [leader] = await startMembers(scope, { kind });
  return leader.ask("load", { ...load, seconds });
};

function buildHashicorp(dir) {
  const source = fileURLToPath(new URL("../hashicorp/main.go", import.meta.url));
  const env = { ...process.env, GO111MODULE: "off", GOPATH: "/usr/share/gocode" };
  try {
    execFileSync("go", ["build", "-o", join(dir, "member"), source], { env });
  } catch (cause) {
    const packages = "golang-go golang-github-hashicorp-raft-dev golang-github-hashicorp-raft-boltdb-dev";
    throw new Error(`the peer needs: apt-get install ${packages}`, { cause });
  }
  return join(dir, "member");
}

const hashicorp = (load) => async (scope, seconds) => {
  const program = buildHashicorp(scope.dir);
  const addresses = [await freeAddress(), await freeAddress(), await freeAddress()];
  const reports = addresses.map((self) => {
    const child = scope.start(program, [self, addresses.join(), load.inFlight, load.bytes, seconds].map(String));
    return Promise.race([once(child.stdout, "data"), child.ended]);
  });
  return JSON.parse(await Promise.race(reports));
};

const row = (id, title, kind, load) => ({
  id: `library/${id}`,
  title,
  contenders: { quorate: quorate(kind, load), "hashicorp/raft": hashicorp(load) },
});

export const libraryRows = [
  row("128", "commits of 128 B, 1,000 in flight", "raw", { inFlight: 1000, bytes: 128 }),
  row("typed", "the same through defineMachine", "typed", { inFlight: 1000, bytes: 128 }),
  row("16", "commits of 16 B, 4,000 in flight", "raw", { inFlight: 4000, bytes: 16 }),
  row("64k", "commits of 64 KiB, 100 in flight", "raw", { inFlight: 100, bytes: 65536 }),
  row("one", "one commit of 128 B at a time", "raw", { inFlight: 1, bytes: 128 }),
];

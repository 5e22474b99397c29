import { runQuorate, serveProcess } from "./servers.ts";

/** Runs `quorate snapshot ...` to its end. */
export async function snapshotCommand(cwd, ...args) {
  const program = runQuorate(cwd, "snapshot", ...args);
  const [code] = await program.exited;
  return { code, stdout: program.stdout, stderr: program.stderr };
}

/** The same with `--json`, for a command that must succeed. */
export async function snapshotReport(cwd, ...args) {
  const { code, stdout, stderr } = await snapshotCommand(cwd, ...args, "--json");
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Running members, restored as with etcdctl: only the restore is told who they are. */
export async function restoredCluster(file, names, ...flags) {
  const members = [];
  for (const name of names) members.push(await serveProcess(name));
  const list = members.map(({ name, peerUrl }) => `${name}=${peerUrl}`).join();
  await Promise.all(
    members.map(async (member) => {
      const place = ["--name", member.name, "--initial-cluster", list, "--initial-advertise-peer-urls", member.peerUrl];
      await snapshotReport(member.cwd, "restore", file, ...place, "--initial-cluster-token", "new", ...flags);
      await member.start();
    }),
  );
  return members;
}

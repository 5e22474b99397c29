import { createNetwork } from "../../src/node/network.ts";
import { claimDirectory } from "../../src/node/storage-host.ts";
import { createTransport } from "../../src/node/transport.ts";
import { createNode, toStateMachine } from "../../src/runtime/create-node.ts";
import { LocalMember } from "../../src/runtime/local-member.ts";
import { resolveSettings } from "../../src/runtime/settings.ts";

/** Like `startNode`, with each open file passed through `wrap`. */
export const startOnFaultyDisk =
  (wrap) =>
  async ({ dir, machine: definition, ...options }) => {
    const machine = toStateMachine(definition);
    const { host, unlock } = await claimDirectory(dir);
    const disk = {
      ...host.disk,
      open: (name) => host.disk.open(name).then(wrap),
      create: (name) => host.disk.create(name).then(wrap),
    };
    const faulty = { ...host, disk, network: createNetwork(createTransport({})) };
    const settings = resolveSettings(options, machine.features);
    return createNode(await LocalMember.start(faulty, settings, machine, unlock), machine);
  };

import { bytes, countField, framed, GrpcConnection } from "./grpc.mjs";
import { wholeRange } from "./kv-load.mjs";
import { until } from "./scope.mjs";

const [CREATED, EVENTS] = [3, 11];

/** Watches every key of the load, on streams spread over the servers. The result counts their events. */
export async function watchLoad(scope, servers, streams, watchesEach) {
  const create = framed(bytes(1, wholeRange));
  const seen = { created: 0, events: 0, ended: 0 };
  for (let i = 0; i < streams; i++) {
    const connection = new GrpcConnection(servers[i % servers.length].address, "/etcdserverpb.Watch/Watch");
    scope.defer(() => connection.close());
    const onMessage = (response) => {
      const events = countField(response, EVENTS);
      seen.events += events;
      if (events === 0) seen.created += countField(response, CREATED);
    };
    const send = connection.stream(onMessage, () => seen.ended++);
    for (let watch = 0; watch < watchesEach; watch++) send(create);
    connection.flush();
  }
  await until(() => seen.created === streams * watchesEach, "the watches");
  return seen;
}

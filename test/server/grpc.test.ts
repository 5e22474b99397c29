import { once } from "node:events";
import net from "node:net";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/base/random.ts";
import { Deframer } from "../../src/protocol/framing.ts";
import { framed, grpcClient } from "../support/grpc-client.ts";
import { eventually } from "../support/resources.ts";
import { portServing } from "./port.ts";

const none = Buffer.alloc(0);
const hello = framed(Buffer.from("hello"));
const MiB = 1024 * 1024;
const GZIP = { "grpc-encoding": "gzip" };
const zipped = (message) => framed(gzipSync(message)).fill(1, 0, 1);

async function serve() {
  const seen = { held: [], closed: 0, drained: 0 };
  const { port, url } = await portServing({
    "/echo": {
      unary(request, call) {
        call.send(none, request);
        call.end();
      },
    },
    "/hold": { unary: (_, call) => seen.held.push(call) },
    "/refuse": { unary: (request, call) => call.end({ code: 3, message: request.toString() }) },
    "/bug": { unary: () => JSON.parse("private detail") },
    "/chat": {
      stream: (call) => ({
        message: (request) => call.send(Buffer.from(">"), request),
        finished: () => call.end(),
        drained: () => seen.drained++,
        closed: () => seen.closed++,
      }),
    },
  });
  const client = grpcClient(url);
  const send = async (path, bytes, headers?) => {
    const call = client.open(path, headers);
    call.stream.end(bytes);
    return { ...(await call.status), http: call.received[":status"], replies: call.messages.map(String) };
  };
  return { port, client, send, seen };
}

test("messages come out whole and stay unchanged, however the bytes are cut", () => {
  const random = seededRandom(1);
  const messages = Array.from({ length: 300 }, (_, i) => Buffer.alloc(Math.floor(random() ** 4 * 500), i));
  const bytes = Buffer.concat(messages.map(framed));
  for (const longest of [1, 7, 100, 5000]) {
    const deframer = new Deframer(1000);
    const found = [];
    for (let at = 0; at < bytes.length; ) {
      const chunk = bytes.subarray(at, (at += Math.ceil(random() * longest)));
      deframer.push(chunk, { message: (message) => found.push(message) });
    }
    expect(found.map((each) => each.toString("hex"))).toEqual(messages.map((each) => each.toString("hex")));
    expect(deframer.isMidMessage).toBe(false);
  }
});

test.each([
  ["no message", "/echo", none, {}, { code: 13 }],
  ["half a prefix", "/echo", hello.subarray(0, 3), {}, { code: 13 }],
  ["half a message", "/echo", hello.subarray(0, 7), {}, { code: 13 }],
  ["compression that is not announced", "/echo", zipped("hello"), {}, { code: 12 }],
  ["another compression", "/echo", zipped("hello"), { "grpc-encoding": "snappy" }, { code: 12 }],
  ["damaged gzip", "/echo", zipped("hello").fill(7, 16), GZIP, { code: 13 }],
  ["gzip that unpacks past the limit", "/echo", zipped(Buffer.alloc(2 * MiB + 1)), GZIP, { code: 8 }],
  ["a length of 4 GiB", "/echo", Buffer.from([0, 255, 255, 255, 255]), {}, { code: 8 }],
  ["an unknown method", "/constructor", hello, {}, { code: 12 }],
  ["a malformed timeout", "/echo", hello, { "grpc-timeout": "5 seconds" }, { code: 13 }],
  ["another content type", "/echo", hello, { "content-type": "application/json" }, { http: 404 }],
  ["another HTTP method", "/echo", hello, { ":method": "PUT" }, { http: 404 }],
  ["a handler that throws", "/bug", hello, {}, { code: 13, message: "internal error; see the server's log" }],
])("%s fails that call and no other", async (_, path, bytes, headers, failure) => {
  const { send } = await serve();
  expect(await send(path, bytes, headers)).toMatchObject({ ...failure, replies: [] });
  expect(await send("/echo", hello)).toMatchObject({ code: 0, replies: ["hello"] });
});

test("an error's text arrives exactly", async () => {
  const { send } = await serve();
  const message = "100% größer\r\nx: y 🙂";
  expect(await send("/refuse", framed(Buffer.from(message)))).toMatchObject({ code: 3, message });
});

test("bytes that are not HTTP close only their own connection", async () => {
  const { client, send } = await serve();
  const socket = net.connect(Number(new URL(client.url).port), "127.0.0.1").on("error", () => {});
  socket.resume().write("this is not the preface of any protocol\r\n\r\n");
  await new Promise((resolve) => socket.on("close", resolve));
  expect((await send("/echo", hello)).code).toBe(0);
});

test("a handler sees the deadline, and may answer a call that was cancelled", async () => {
  const { client, send, seen } = await serve();
  const { stream } = client.open("/hold", { "grpc-timeout": "1500000u" });
  stream.end(hello);
  const call = await eventually(() => seen.held[0]);
  expect(call.timeoutMs).toBe(1500);
  stream.close(8);
  await eventually(() => !call.send(none, none));
  call.end();
  expect((await send("/echo", hello)).code).toBe(0);
});

test("a stream carries messages both ways, and its handler hears of room to send and of the end", async () => {
  const { client, seen } = await serve();
  const chat = client.open("/chat");
  chat.stream.write(Buffer.concat([hello, framed(Buffer.alloc(200_000))]));
  await eventually(() => chat.messages.length === 2 && seen.drained > 0);
  chat.stream.end(hello);
  expect((await chat.status).code).toBe(0);
  expect(chat.messages.map(({ length }) => length)).toEqual([6, 200_001, 6]);

  const dropped = client.open("/chat");
  dropped.stream.write(hello);
  await once(dropped.stream, "data");
  dropped.stream.destroy(new Error("cancelled"));
  await eventually(() => seen.closed === 2);
});

test("closing ends streams, and lets a call under way finish", async () => {
  const { port, client, send, seen } = await serve();
  const chat = client.open("/chat");
  const held = send("/hold", hello);
  const call = await eventually(() => seen.held[0]);
  const closed = port.close();
  expect(await chat.status).toEqual({ code: 14, message: "etcdserver: server stopped" });
  call.send(none, Buffer.from("late"));
  call.end();
  expect(await held).toMatchObject({ code: 0, replies: ["late"] });
  await closed;
  expect(seen.closed).toBe(1);
});

test("each message of a call may be gzipped or not, up to the size of a plain one", async () => {
  const { send } = await serve();
  const largest = "x".repeat(2 * MiB);
  const { code, replies } = await send("/chat", Buffer.concat([zipped("a"), hello, zipped(""), zipped(largest)]), GZIP);
  expect([code, replies]).toEqual([0, [">a", ">hello", ">", `>${largest}`]]);
});

test.each(["/hold", "/stall"])(
  "small gzipped requests to %s cannot make a member hold more than its limit",
  async (path) => {
    let [held, mostHeld, ended] = [0, 0, 0];
    const take = () => (mostHeld = Math.max(mostHeld, ++held));
    function stall(call) {
      let taken = 0;
      return { message: () => (taken++, take(), call.pause()), finished() {}, closed: () => (held -= taken) };
    }
    const { url } = await portServing({ "/hold": { unary: take }, "/stall": { stream: stall } }, { maxBytes: 9 * MiB });
    const client = grpcClient(url);
    const seven = Buffer.concat(Array(7).fill(zipped(Buffer.alloc(2 * MiB))));
    for (let count = 0; count < 10; count++) {
      const { stream, status } = client.open(path, GZIP);
      stream.write(seven);
      void status.then(() => ended++);
    }
    await eventually(() => (ended >= 5 && mostHeld > 0) || mostHeld > 5);
    expect(mostHeld).toBeLessThanOrEqual(5);
  },
);

// Unary gRPC calls, written straight as HTTP/2 frames. On a small machine an ordinary client costs as much CPU as
// the server, and hides the difference between servers. This is a measuring instrument, not a client.
import net from "node:net";
import tls from "node:tls";

const [DATA, HEADERS, RST_STREAM, SETTINGS, PING, WINDOW_UPDATE] = [0, 1, 3, 4, 6, 8];
const [END_STREAM, ACK, END_HEADERS] = [1, 1, 4];
const INITIAL_WINDOW_SIZE = 4;
const MAX_FRAME = 16384;
const BIG_WINDOW = 1 << 30;
const FIRST_TABLE_INDEX = 0x80 + 62;

const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >>> 7)]);
const u32 = (n) => Buffer.from([n >>> 24, n >>> 16, n >>> 8, n]);

/** Just enough protobuf to build a request. */
export const message = (...parts) => Buffer.concat(parts);
export const bytes = (field, value) => message(Buffer.from([(field << 3) | 2, ...varint(value.length)]), value);
export const number = (field, value) => Buffer.from([field << 3, ...varint(value)]);
export const framed = (body) => message(Buffer.from([0]), u32(body.length), body);

/** Visits the top fields of a message that has only varints and byte strings. A string's value is its length. */
function visitFields(body, visit) {
  let at = 0;
  const read = () => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      value += (body[at] & 127) * scale;
      if (body[at++] < 128) return value;
    }
  };
  while (at < body.length) {
    const tag = read();
    const value = read();
    visit(tag >> 3, value, at);
    if ((tag & 7) === 2) at += value;
  }
}

export function countField(body, field) {
  let count = 0;
  visitFields(body, (each) => each === field && count++);
  return count;
}

export function numberField(body, field) {
  let found = 0;
  visitFields(body, (each, value) => each === field && (found = value));
  return found;
}

export function bytesField(body, field) {
  let found;
  visitFields(body, (each, length, at) => each === field && (found = body.subarray(at, at + length)));
  return found;
}

/** The revision in a response's header. */
export const revisionIn = (response) => numberField(bytesField(response, 1), 3);

/** One call on a connection of its own. Resolves with the response, or with undefined if the call failed. */
export function callOnce(address, path, body) {
  return new Promise((resolve) => {
    const connection = new GrpcConnection(address, path);
    const finish = (response) => {
      connection.close();
      resolve(response);
    };
    connection.call(framed(body), () => finish(undefined), finish);
    connection.flush();
  });
}

/** All connections read into this, since new buffers for large responses would cost more than serving them does. */
const readBuffer = Buffer.alloc(1024 * 1024);

/** One connection, for one method. A call counts as answered only if it returned a message. */
export class GrpcConnection {
  #socket;
  #headers;
  #indexedHeaders;
  #calls = new Map();
  #sending = new Set();
  #nextId = 1;
  #window = 65535;
  #streamWindow = 65535;
  #received = 0;
  #input = Buffer.alloc(0);
  #output = [Buffer.from("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")];

  constructor(address, path, { ca, metadata } = {}) {
    const [host, port] = address.split(":");
    const prefixOf = (length) => (length < 127 ? [length] : [127, ...varint(length - 127)]);
    const text = (value) => message(Buffer.from(prefixOf(value.length)), Buffer.from(value));
    const fields = {
      ":authority": address,
      ":path": path,
      "content-type": "application/grpc",
      te: "trailers",
      ...metadata,
    };
    // HPACK as real clients use it: literals once, table indexes afterwards.
    const literals = Object.entries(fields).flatMap((field) => [Buffer.from([0x40]), ...field.map(text)]);
    const postAndScheme = [0x83, ca ? 0x87 : 0x86];
    const indexes = Object.keys(fields).map((_, i) => FIRST_TABLE_INDEX + i);
    this.#headers = message(Buffer.from(postAndScheme), ...literals);
    this.#indexedHeaders = Buffer.from([...postAndScheme, ...indexes.reverse()]);
    const onread = { buffer: readBuffer, callback: (length) => this.#onData(readBuffer.subarray(0, length)) };
    this.#socket = (ca ? tls : net).connect({ host, port: Number(port), ca, ALPNProtocols: ["h2"], onread });
    this.#socket.setNoDelay(true).on("error", () => {});
    this.#socket.on("close", () => [...this.#calls.values()].forEach((call) => this.#finish(call)));
    this.#frame(SETTINGS, 0, 0, message(Buffer.from([0, INITIAL_WINDOW_SIZE]), u32(BIG_WINDOW)));
    this.#frame(WINDOW_UPDATE, 0, 0, u32(BIG_WINDOW));
  }

  get isClosed() {
    return this.#socket.destroyed;
  }

  /** Goes out with the next `flush`. One follows each batch of replies, so a call made from `done` needs none. */
  call(request, done, onMessage) {
    const call = { id: this.#nextId, unsent: request, window: this.#streamWindow, answered: false, done, onMessage };
    this.#nextId += 2;
    this.#calls.set(call.id, call);
    this.#sending.add(call);
    this.#frame(HEADERS, END_HEADERS, call.id, this.#headers);
    this.#headers = this.#indexedHeaders;
    return call;
  }

  /** A call that stays open. Returns a function that sends on it. */
  stream(onMessage, done) {
    const call = this.call(message(), done, onMessage);
    call.isStream = true;
    return (request) => {
      call.unsent = message(call.unsent, request);
      this.#sending.add(call);
    };
  }

  flush() {
    for (const call of this.#sending) {
      for (let n; (n = Math.min(call.unsent.length, call.window, this.#window, MAX_FRAME)) > 0; ) {
        this.#frame(
          DATA,
          n === call.unsent.length && !call.isStream ? END_STREAM : 0,
          call.id,
          call.unsent.subarray(0, n),
        );
        call.unsent = call.unsent.subarray(n);
        call.window -= n;
        this.#window -= n;
      }
      if (call.unsent.length === 0) this.#sending.delete(call);
    }
    if (this.#output.length > 0) this.#socket.write(Buffer.concat(this.#output));
    this.#output = [];
  }

  close() {
    this.#calls.clear();
    this.#socket.destroy();
  }

  #frame(type, flags, id, payload) {
    const head = Buffer.allocUnsafe(9);
    head.writeUInt32BE(((payload.length << 8) | type) >>> 0, 0);
    head[4] = flags;
    head.writeUInt32BE(id, 5);
    this.#output.push(head, payload);
  }

  #finish(call) {
    this.#calls.delete(call.id);
    this.#sending.delete(call);
    call.done(call.answered);
  }

  #onData(chunk) {
    const input = this.#input.length > 0 ? Buffer.concat([this.#input, chunk]) : chunk;
    let at = 0;
    while (at + 9 <= input.length) {
      const length = input.readUIntBE(at, 3);
      if (at + 9 + length > input.length) break;
      this.#onFrame(input[at + 3], input[at + 4], input.readUInt32BE(at + 5), input, at + 9, length);
      at += 9 + length;
    }
    this.#input = Buffer.from(input.subarray(at));
    this.flush();
  }

  #onStreamData(call, data) {
    (call.pieces ??= []).push(data);
    call.missing = (call.missing ?? 0) - data.length;
    // The pieces are joined only once a message is whole, or a server that sends long messages would pay for copying.
    if (call.missing <= 0) {
      let rest = call.pieces.length === 1 ? data : Buffer.concat(call.pieces);
      const nextEnd = () => (rest.length < 5 ? 5 : 5 + rest.readUInt32BE(1));
      for (let end; (end = nextEnd()) <= rest.length; rest = rest.subarray(end)) call.onMessage(rest.subarray(5, end));
      call.pieces = rest.length > 0 ? [rest] : [];
      call.missing = nextEnd() - rest.length;
    }
    call.received = (call.received ?? 0) + data.length;
    if (call.received < BIG_WINDOW / 2) return;
    this.#frame(WINDOW_UPDATE, 0, call.id, u32(call.received));
    call.received = 0;
  }

  #onFrame(type, flags, id, input, at, length) {
    const call = this.#calls.get(id);
    if (type === DATA) {
      if (call && length > 5) call.answered = true;
      if (call?.onMessage) this.#onStreamData(call, Buffer.from(input.subarray(at, at + length)));
      this.#received += length;
      if (this.#received > BIG_WINDOW / 2) {
        this.#frame(WINDOW_UPDATE, 0, 0, u32(this.#received));
        this.#received = 0;
      }
    } else if (type === SETTINGS && !(flags & ACK)) {
      for (let i = at; i < at + length; i += 6) {
        if (input.readUInt16BE(i) !== INITIAL_WINDOW_SIZE) continue;
        for (const open of this.#calls.values()) open.window += input.readUInt32BE(i + 2) - this.#streamWindow;
        this.#streamWindow = input.readUInt32BE(i + 2);
      }
      this.#frame(SETTINGS, ACK, 0, Buffer.alloc(0));
    } else if (type === PING && !(flags & ACK)) this.#frame(PING, ACK, 0, input.subarray(at, at + 8));
    else if (type === WINDOW_UPDATE && id === 0) this.#window += input.readUInt32BE(at);
    else if (type === WINDOW_UPDATE && call) call.window += input.readUInt32BE(at);
    if (call && (type === RST_STREAM || (type === HEADERS && flags & END_STREAM))) this.#finish(call);
  }
}

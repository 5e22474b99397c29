import net from "node:net";

/** One HTTP/1.1 call at a time, in the manner of GrpcConnection. A call counts as answered on status 200. */
export class GatewayConnection {
  #socket;
  #head;
  #input = "";
  #done;

  constructor(address, path) {
    const [host, port] = address.split(":");
    this.#head = `POST ${path} HTTP/1.1\r\nHost: ${address}\r\nContent-Type: application/json\r\nContent-Length: `;
    this.#socket = net.connect({ host, port: Number(port), noDelay: true }).setEncoding("latin1");
    this.#socket.on("data", (text) => this.#onData(text)).on("error", () => {});
    this.#socket.on("close", () => this.#done?.(false));
  }

  call(body, done) {
    this.#done = done;
    this.#socket.write(`${this.#head}${body.length}\r\n\r\n${body}`);
  }

  flush() {}

  close() {
    this.#done = undefined;
    this.#socket.destroy();
  }

  #onData(text) {
    const input = (this.#input += text);
    const bodyAt = input.indexOf("\r\n\r\n") + 4;
    const length = /content-length: (\d+)/i.exec(input)?.[1];
    const isWhole = length
      ? bodyAt >= 4 && input.length >= bodyAt + Number(length)
      : /\r\n0\r\n(.+\r\n)*\r\n$/.test(input);
    if (!isWhole) return;
    this.#input = "";
    this.#done(input.startsWith("HTTP/1.1 200"));
  }
}

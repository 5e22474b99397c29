import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { onTestFinished } from "vitest";

/** A request over HTTP/1.1 whose body stays open. `text` grows as the response arrives. */
export function openRequest(url: string, options = {}) {
  const request = (url.startsWith("https:") ? https : http).request(url, { method: "POST", agent: false, ...options });
  onTestFinished(() => void request.destroy());
  const exchange = {
    request,
    text: "",
    get lines() {
      return exchange.text
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    },
    done: once(request, "response").then(async ([response]) => {
      for await (const chunk of response.setEncoding("utf8")) exchange.text += chunk;
      return { status: response.statusCode, headers: response.headers, text: exchange.text };
    }),
  };
  request.on("error", () => {});
  exchange.done.catch(() => {});
  return exchange;
}

/** Unlike `fetch`, these send exactly the headers they are given. */
export function post(url, body: string | object = "", options = {}) {
  const { request, done } = openRequest(url, options);
  request.end(typeof body === "string" ? body : JSON.stringify(body));
  return done;
}

export const get = (url, options = {}) => post(url, "", { method: "GET", ...options });

import { get } from "./http-client.ts";

/** A member's samples, by name with labels as printed. `text` is the page. */
export async function scrape(url) {
  const { text } = await get(`${url}/metrics`);
  const lines = text.split("\n").filter((line) => line && !line.startsWith("#"));
  const samples = lines.map((line) => line.match(/^(.+) (\S+)$/)).map(([, name, value]) => [name, Number(value)]);
  return Object.defineProperty(Object.fromEntries(samples), "text", { value: text });
}

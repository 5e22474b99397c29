import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

/** One Chromium for the calling file. Returns a function that opens a page, whose errors fail the test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => browser?.close());

  return async (url, { prepare, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    // Policy violations are reported here. Failed requests are too, and tests cause those on purpose.
    page.on("console", (line) => {
      if (line.type() === "error" && !line.text().startsWith("Failed to load resource")) errors.push(line.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}

/** Waits for an element's text, as in `await textOf(locator).toContain("...")`. */
export const textOf = (locator) => expect.poll(() => locator.innerText({ timeout: 20_000 }), { timeout: 20_000 });
export const card = (page, name) => page.getByRole("region", { name, exact: true });
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** Calls the JSON gateway, as a client other than the page. */
export async function gateway(url, path, body) {
  const response = await fetch(`${url}/v3/${path}`, { method: "POST", body: JSON.stringify(body) });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.message);
  return reply;
}

export const base64 = (data) => Buffer.from(data).toString("base64");
export const put = (url, key, value, more = {}) =>
  gateway(url, "kv/put", { key: base64(key), value: base64(value), ...more });

/** Headless Chromium, where it is installed, kept off the network. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished } from "vitest";

export const CHROMIUM = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);

/** `events` gathers every request, console line and error. */
export async function openBrowser() {
  const { chromium } = await import("playwright-core");
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: CHROMIUM, args });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const events = [];
  page.on("request", (request) => events.push(request.url())).on("console", (line) => events.push(line.text()));
  page.on("pageerror", (error) => events.push(error.message));
  return { page, events };
}

export async function expectToFit(page) {
  for (const width of [1280, 375]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
  }
}

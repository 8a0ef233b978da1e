// What the tests of the page share: they run `hpfc explain --html` in an empty folder, and open the
// result in headless Chromium. HPFC is the compiler under test, and CHROMIUM the browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

let browser;
after(() => browser?.close());

/** The text of a file, given its path from the top of the project. */
export function projectFile(path) {
  return readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
}

/** Writes `files`, a map from names to contents, into a folder that lasts as long as the test. */
export function folderWith(test, files) {
  const folder = mkdtempSync(join(tmpdir(), "hpfc-page-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

/** Returns what hpfc prints. The options are those of execFileSync. */
export function hpfc(folder, words, options = {}) {
  return execFileSync(process.env.HPFC, words, { cwd: folder, encoding: "utf8", ...options });
}

/** Opens the page of `hpfc explain WORDS`. A script's error or a request fails the test. */
export async function openReport(test, folder, words) {
  hpfc(folder, ["explain", ...words, "--html", "report.html"]);
  const address = pathToFileURL(join(folder, "report.html")).href;
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, offline: true });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.url().startsWith(address) && !/^(data|blob):/.test(request.url()))
      faults.push(`a request for ${request.url()}`);
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/** Selects the loop that starts on a line, and shows the tab with this title, if one is given. */
export async function selectLoop(page, line, tab) {
  await page.locator(`[data-loop-line="${line}"]`).first().click();
  if (tab) await page.getByRole("tab", { name: tab }).click();
}

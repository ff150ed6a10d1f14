// A headless browser and the built page. BROWSER is chromium or firefox.
// From 1.65 on, Playwright sends a command that Debian's Firefox lacks. So that can't pretend to be dark, or paper.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { context } from "esbuild";
import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.BROWSER === "firefox";

let server;
let browser;
export let origin;

const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

function launch() {
  if (isFirefox) {
    // A proxy on a closed port keeps Firefox's own requests off the network. Loopback goes past it.
    const firefoxUserPrefs = {
      "network.proxy.type": 1,
      "network.proxy.socks": "127.0.0.1",
      "network.proxy.socks_port": 1,
    };
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? which("firefox-esr"),
      firefoxUserPrefs,
    });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? which("chromium"),
    // Chromium's sandbox refuses to run as root.
    chromiumSandbox: process.getuid() !== 0,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
  });
}

before(async () => {
  server = await context({});
  origin = `http://127.0.0.1:${(await server.serve({ host: "127.0.0.1", port: 0, servedir: "site" })).port}`;
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await server?.dispose();
});

/** Opens a page, and fails the test on any error in it, or any request beyond `own`. */
export async function visit(t, url, own, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
  page.setDefaultTimeout(20_000);
  const trouble = [];
  const isOwn = (address) => address.startsWith("data:") || own.includes(address.split("#")[0]);
  page.on("request", (request) => isOwn(request.url()) || trouble.push(request.url()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  return page;
}

/** The playground. */
export async function open(t, options = {}, url = `${origin}/`) {
  const own = ["/", "/main.js", "/style.css"].map((path) => origin + path);
  const page = await visit(t, url, own, options);
  await page.locator("#verdict[data-level]").waitFor();
  return page;
}

export const verdictIs = (page, text) => page.locator("#verdict", { hasText: text }).waitFor();
export const shows = (page, text) => page.locator("#findings", { hasText: text }).waitFor();
export const editor = (page, pane) => page.locator(`#${pane} .cm-content`);
export const press = (page, name) => page.getByRole("button", { name }).first().click();

export async function replace(page, pane, text) {
  await editor(page, pane).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await editor(page, pane).evaluate(
    (content, text) => document.execCommand("insertText", false, text) && content,
    text,
  );
}

/** With SCREENSHOTS set to a folder, it saves a picture there. */
export async function picture(target, name, options = {}) {
  if (process.env.SCREENSHOTS) await target.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, ...options });
}

export const pod = (image) => `apiVersion: v1
kind: Pod
metadata: {name: p, namespace: llm}
spec:
  containers:
    - image: ${JSON.stringify(image)}
`;

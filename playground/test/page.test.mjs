// The built page, in headless Chromium. With SCREENSHOTS set to a folder, it saves pictures there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { context } from "esbuild";
import { chromium } from "playwright-core";

let server;
let browser;
let origin;

before(async () => {
  server = await context({});
  origin = `http://127.0.0.1:${(await server.serve({ host: "127.0.0.1", port: 0, servedir: "site" })).port}`;
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    // Chromium's sandbox refuses to run as root.
    chromiumSandbox: process.getuid() !== 0,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
  });
});

after(async () => {
  await browser?.close();
  await server?.dispose();
});

/** Opens the page, and fails the test on any error in it, or any request beyond its own three files. */
async function open(t, options = {}, url = `${origin}/`) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
  const trouble = [];
  const own = ["/", "/main.js", "/style.css"].map((path) => origin + path);
  page.on("request", (request) => own.includes(request.url().split("#")[0]) || trouble.push(request.url()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  await page.locator("#verdict[data-level]").waitFor();
  return page;
}

const verdictIs = (page, text) => page.locator("#verdict", { hasText: text }).waitFor({ timeout: 10_000 });
const editor = (page, pane) => page.locator(`#${pane} .cm-content`);

async function replace(page, pane, text) {
  await editor(page, pane).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

const pod = (image) => `apiVersion: v1
kind: Pod
metadata: {name: p, namespace: llm}
spec:
  containers:
    - image: ${JSON.stringify(image)}
`;

test("every example gives the verdict that the module gives", async (t) => {
  const page = await open(t);
  const forms = JSON.parse(execFileSync("../target/debug/deputy-tools", ["demo", "--json"]));
  assert.equal(forms.length, 10);
  for (const { story, form, messages } of forms) {
    await page.selectOption("#examples", `${story}/${form}`);
    await verdictIs(page, messages.length > 0 ? "Denied" : "Accepted");
    const shown = await page.locator('#findings [data-level="error"] .problem').allTextContents();
    const said = messages.flatMap((message) => message.split(/(?:^| )\[[a-z-]+\] /).slice(1));
    assert.deepEqual(shown, said, `${story}/${form}`);
  }
});

test("the verdict follows the typing, and a finding marks its line", async (t) => {
  const page = await open(t);
  await replace(page, "manifests", pod("ghcr.io/llm-d/llm-d-cuda:v0.7.0"));
  await verdictIs(page, "Accepted");
  await replace(page, "manifests", pod("redis"));
  await verdictIs(page, "Denied: 1 of 1");
  assert.equal((await page.locator("#manifests .cm-lintRange-error").allTextContents()).join(""), '- image: "redis"');
});

test("waivers go by the browser's clock, and the requester's rights count", async (t) => {
  const page = await open(t);
  const waiver = (image, until) => ({ images: [image], until, reason: "a trial" });
  const settings = {
    contact: "platform@example.com",
    waivers: [waiver("redis", "2999-01-31"), waiver("nginx", "2020-01-31")],
    imageAllowlist: { allow: ["busybox"] },
    saInjectionWhitelist: { allow: [{ serviceAccounts: ["*"], ifRequesterMay: "impersonate" }] },
  };
  const rules = [{ apiGroups: [""], apiVersions: ["v1"], resources: ["pods"], operations: ["CREATE"] }];
  const spec = { module: "deputy", rules, settings };
  const policy = { apiVersion: "policies.kubewarden.io/v1", kind: "ClusterAdmissionPolicy", spec };
  await replace(page, "policies", JSON.stringify(policy));
  await replace(page, "manifests", pod("redis"));
  await verdictIs(page, "with warnings");
  await replace(page, "manifests", pod("nginx"));
  await page.locator("#findings", { hasText: /has expired.*Contact: platform@example.com/ }).waitFor();
  await replace(page, "manifests", `${pod("busybox")}  serviceAccountName: admin`);
  await page.fill("#user", "guest");
  await page.locator("#findings", { hasText: "you may not impersonate it yourself" }).waitFor();
});

test("pasted text is never markup", async (t) => {
  const page = await open(t);
  await replace(page, "manifests", pod("<img src=x onerror=alert(1)>"));
  await verdictIs(page, "Denied: 1 of 1");
  assert.match(await page.locator("#findings").textContent(), /<img src=x onerror=alert\(1\)>/);
  assert.equal(await page.locator("#findings img").count(), 0);
});

test("bad YAML shows its line, and survives a link", async (t) => {
  const page = await open(t);
  const before = page.url();
  await replace(page, "manifests", "kind: Pod é\nspec: ok\n  bad: indent\n");
  await page.getByRole("button", { name: "Error: manifests, line 3" }).waitFor();
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.locator("#note", { hasText: "all the text" }).waitFor();
  assert.notEqual(page.url(), before);
  const shared = await open(t, {}, page.url());
  assert.equal(await editor(shared, "manifests").textContent(), "kind: Pod éspec: ok  bad: indent");
});

test("a damaged link says so", async (t) => {
  const page = await open(t, {}, `${origin}/#v1.AAAA`);
  assert.match(await page.locator("#note").textContent(), /damaged/);
  await verdictIs(page, "Denied");
});

test("learned policies accept the manifests, and undo brings the old ones back", async (t) => {
  const page = await open(t);
  await page.getByRole("button", { name: "Learn policies" }).click();
  await verdictIs(page, "Accepted: 2 of 2");
  await editor(page, "policies").focus();
  await page.keyboard.press("ControlOrMeta+z");
  await verdictIs(page, "Denied: 2 of 2");
});

test("it works by keyboard alone", async (t) => {
  const page = await open(t);
  const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.closest("section").id);
  const visited = [];
  for (let presses = 0; presses < 10; presses++) {
    await page.keyboard.press("Tab");
    visited.push(await focused());
  }
  assert.equal(visited.join(" "), "examples learn share policies manifests cluster namespace user groups result");
  await page.keyboard.press("Enter");
  assert.equal(await focused(), "manifests");
});

test("it fits light, dark and narrow screens", async (t) => {
  const backgrounds = new Set();
  for (const [name, options] of Object.entries({
    light: { colorScheme: "light" },
    dark: { colorScheme: "dark" },
    narrow: { viewport: { width: 360, height: 740 } },
  })) {
    const page = await open(t, options);
    await verdictIs(page, "Denied");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} overflows`);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
  }
  assert.equal(backgrounds.size, 2);
});

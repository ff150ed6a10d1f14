// The page that `deputy audit --output html` writes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { isFirefox, picture, visit } from "./browser.mjs";

const apiVersion = "rbac.authorization.k8s.io/v1";
const MARKUP = "<img src=x onerror=alert(1)>";

/** Each may deploy in a namespace of its own, and so has one path: to its Secrets. */
function tenants(count) {
  const rules = [{ apiGroups: ["apps"], resources: ["deployments"], verbs: ["create"] }];
  const binding = (_, number) => ({
    apiVersion,
    kind: "RoleBinding",
    metadata: { name: "deploy", namespace: `team-${number}` },
    roleRef: { kind: "ClusterRole", name: "deploy" },
    subjects: [{ kind: "User", name: number === 0 ? MARKUP : `user-${number}.example` }],
  });
  const role = { apiVersion, kind: "ClusterRole", metadata: { name: "deploy" }, rules };
  return JSON.stringify([role, ...Array.from({ length: count }, binding)]);
}

function report(t, input, options) {
  const folder = mkdtempSync(`${tmpdir()}/deputy-`);
  t.after(() => rmSync(folder, { recursive: true }));
  const { stdout } = spawnSync("../target/debug/deputy", ["audit", "-o", "html", "-"], { input, maxBuffer: 1 << 26 });
  writeFileSync(`${folder}/audit.html`, stdout);
  return visit(t, `file://${folder}/audit.html`, [`file://${folder}/audit.html`], options);
}

test("500 paths can be read and filtered, and names stay text", async (t) => {
  const page = await report(t, tenants(500));
  const visible = () => page.locator(".path:not([hidden])").count();
  assert.equal(await visible(), 500);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok((await page.locator("svg").boundingBox()).height < 900);
  await picture(page, "report-500");
  await page.fill("#words", "user-42 deployment");
  assert.equal(await visible(), 1);
  assert.equal(await page.locator("#shown").textContent(), "1 of 500 paths");
  await page.fill("#words", MARKUP);
  assert.match(await page.locator(".path:not([hidden]) summary").first().textContent(), /<img src=x/);
  await page.fill("#words", "batch/");
  assert.equal(await page.locator("#coverage tbody tr:not([hidden])").count(), 2);
});

test("it fits a phone, and on paper each open path is unfolded", async (t) => {
  const page = await report(t, tenants(3), { viewport: { width: 360, height: 740 } });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.locator(".path[open]").count(), 3);
  if (!isFirefox) {
    await page.emulateMedia({ media: "print" });
    assert.ok(await page.locator("#filter").isHidden());
  }
});

test("the example's picture names who gets what", async (t) => {
  const page = await report(t, readFileSync("../examples/audit/cluster.yaml"), { deviceScaleFactor: 1.5 });
  assert.match(await page.locator("svg").textContent(), /data-scientists.*LLMModel.*llm\/default/s);
  await picture(page.locator("svg"), "audit");
  await picture(page, "report", { fullPage: true });
});

test("picking a subject draws its own paths and its groups', and a change shows what it closes", async (t) => {
  const objects = JSON.parse(tenants(20));
  objects[2].subjects = [{ kind: "User", name: "dev1" }];
  objects[3].subjects = [{ kind: "User", name: "dev10" }];
  objects[4].subjects = [{ kind: "Group", name: "system:authenticated" }];
  const page = await report(t, JSON.stringify(objects));
  const shown = () => page.locator(".path:not([hidden])").evaluateAll((all) => all.map((one) => one.dataset.subject));
  await page.fill("#subject", "dev1");
  assert.deepEqual((await shown()).sort(), ["group/system:authenticated", "user/dev1"]);
  assert.equal(await page.locator("#drawn .chain").count(), 2);
  await picture(page, "report-subject");
  await page.fill("#subject", "user/bob");
  assert.deepEqual(await shown(), ["group/system:authenticated"]);
  await page.fill("#subject", "");
  await page.selectOption("#goal", 'the Secrets of "team-2"');
  assert.deepEqual(await shown(), ["user/dev10"]);
  await page.selectOption("#goal", "");
  await page.locator("#changes button").first().click();
  assert.equal(await page.locator("#drawn .chain").count(), 20);
});

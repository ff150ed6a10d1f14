// What the page says of its input.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { editor, isFirefox, open, origin, picture, pod, press, replace, shows, verdictIs } from "./browser.mjs";

const ALLOWED = "ghcr.io/llm-d/llm-d-cuda:v0.7.0";
const level = (page) => page.locator("#verdict").getAttribute("data-level");

test("every example gives the verdict that the module gives", async (t) => {
  const page = await open(t);
  const forms = JSON.parse(execFileSync("../target/debug/deputy-tools", ["demo", "--json"]));
  assert.equal(forms.length, 18);
  for (const { story, form, messages } of forms) {
    await page.selectOption("#examples", `${story}/${form}`);
    await verdictIs(page, messages.length > 0 ? "Denied" : "Accepted");
    const shown = await page.locator('#findings [data-level="error"] .problem').allTextContents();
    const said = messages.flatMap((message) => message.split(/(?:^| )\[[a-z-]+\] /).slice(1));
    // The page has its own advice in place of a retry.
    const withoutRetry = (text) => text.replace(/ (Retry|Nothing changes by itself) .*/, "");
    assert.deepEqual(shown.map(withoutRetry), said.map(withoutRetry), `${story}/${form}`);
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

test("it works by keyboard alone, in the order of the screen", async (t) => {
  for (const viewport of [
    { width: 1280, height: 860 },
    { width: 360, height: 740 },
  ]) {
    const page = await open(t, { viewport });
    await page.focus("#examples");
    const visited = [];
    while (visited.at(-1) !== "cluster") {
      await page.keyboard.press("Tab");
      const id = await page.evaluate(() => document.activeElement.closest("section")?.id);
      if (id && id !== visited.at(-1)) visited.push(id);
    }
    const corners = await page
      .locator("section")
      .evaluateAll((all) => all.map((one) => [one.offsetTop, one.offsetLeft, one.id]));
    const onScreen = corners.sort((one, other) => one[0] - other[0] || one[1] - other[1]).map((corner) => corner[2]);
    assert.deepEqual(visited, onScreen);
  }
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
    await picture(page, name, { fullPage: true });
  }
  assert.equal(backgrounds.size, isFirefox ? 1 : 2);
});

test("a violation without a field of its own has a place, and advice that works here", async (t) => {
  const page = await open(t);
  await page.selectOption("#examples", "mesh-race/denied");
  await shows(page, "metadata.namespace: namespace");
  assert.equal(
    (await page.locator("#manifests .cm-lintRange-error").allTextContents()).join(""),
    "namespace: models-new",
  );
  assert.doesNotMatch(await page.locator("#findings").textContent(), /retry/i);
});

test("each pane's errors show, whatever the others hold", async (t) => {
  const page = await open(t);
  await replace(page, "policies", "");
  await replace(page, "manifests", "apiVersion: apps/v1\nkind: Deployment\nspec:\n  replicas: [2");
  await press(page, "Learn policies");
  await page.locator("#note", { hasText: /error in manifests, line \d/ }).waitFor();
  await replace(page, "policies", "a: b\n c: d");
  await replace(page, "cluster", "kind: [");
  for (const pane of ["policies", "manifests", "cluster"]) await shows(page, `Error: ${pane}, line`);
});

test("what was skipped is named, and green means that all was judged", async (t) => {
  const page = await open(t);
  const policies = readFileSync("../examples/llm-model/policies.yaml", "utf8");
  const good = pod(ALLOWED);
  for (const [manifests, words] of [
    ["apiVersion:v1", "put a space"],
    [good.replace("kind: Pod\n", ""), "has no kind"],
    [pod("redis") + good, "kind is given twice"],
    [`${good}---\nreplicas: 2`, "no apiVersion and kind"],
    [`${good}---\n${good.replace("Pod", "Pdo")}`, "Pdo llm/p"],
  ]) {
    await replace(page, "manifests", manifests);
    await shows(page, words);
    assert.notEqual(await level(page), "ok", manifests);
  }
  await replace(page, "manifests", good);
  await page.locator('#verdict[data-level="ok"]').waitFor();
  await replace(page, "policies", policies.replace("ClusterAdmissionPolicy", "ClusterAdmisionPolicy"));
  await shows(page, "is no policy");
  assert.equal(await level(page), "error");
});

test("an empty page invites", async (t) => {
  const page = await open(t);
  for (const pane of ["policies", "manifests", "cluster"]) await replace(page, pane, "");
  await verdictIs(page, "Paste a manifest");
  assert.equal(await level(page), "info");
  await replace(page, "manifests", pod("redis"));
  await verdictIs(page, "press Learn");
});

test("learning sees the cluster, and a note goes with the text that it was about", async (t) => {
  const page = await open(t);
  await page.selectOption("#examples", "sidecar-set/denied");
  await press(page, "Learn policies");
  await verdictIs(page, "Accepted");
  await press(page, "Copy link");
  await page.locator("#note", { hasText: "all the text" }).waitFor();
  await replace(page, "manifests", pod("not an image"));
  assert.equal(await page.locator("#note").textContent(), "");
  await press(page, "Learn policies");
  await page.locator("#note", { hasText: /all that they can.*left out/ }).waitFor();
});

test("a long list says where it stops", async (t) => {
  const page = await open(t);
  await replace(page, "manifests", pod("redis") + "    - image: redis\n".repeat(209));
  await shows(page, "The list stops at 200. There are 10 more.");
});

test("on a phone, following a finding shows the field's name", async (t) => {
  const page = await open(t, { viewport: { width: 360, height: 740 } });
  await replace(page, "manifests", pod(`registry.example.org/${"long/".repeat(20)}name`));
  await press(page, "Denied: manifests, line 6");
  const key = await page.locator("#manifests .cm-lintRange-error").first().boundingBox();
  const gutter = await page.locator("#manifests .cm-gutters").boundingBox();
  assert.ok(key.x >= gutter.x + gutter.width && key.x < 300 && key.y > 0 && key.y < 740, JSON.stringify(key));
});

test("a CRD in the cluster is taught", async (t) => {
  const page = await open(t);
  await replace(page, "cluster", readFileSync("../e2e-tests/teach/crd.yaml", "utf8"));
  const spec = "spec: {proxy: {image: {repository: redis}}}";
  await replace(
    page,
    "manifests",
    `apiVersion: example.com/v1\nkind: Octopus\nmetadata: {name: a, namespace: llm}\n${spec}`,
  );
  await shows(page, /spec.proxy.image.repository.*taught from its CRD/s);
  await press(page, "Learn policies");
  await verdictIs(page, "Accepted: 1 of 1");
});

test("a fix is shown, and its button adds it", async (t) => {
  const page = await open(t);
  for (const story of ["llm-model", "workflow-rights", "sidecar-set"]) {
    await page.selectOption("#examples", `${story}/denied`);
    for (let presses = 0; (await page.locator(".fix").count()) > 0; presses++) {
      assert.ok(presses < 10, story);
      assert.match(await page.locator(".fix").first().textContent(), /^\w+:/);
      await press(page, "Add this to the policy");
    }
    await verdictIs(page, "Accepted");
  }
  await page.keyboard.press("ControlOrMeta+z");
  await verdictIs(page, "Denied");
});

test("the audit example draws its paths", async (t) => {
  const page = await open(t);
  await page.selectOption("#examples", "audit/open");
  await verdictIs(page, "2 open paths");
  await page.waitForFunction(() => document.querySelector("#findings img").naturalWidth > 0);
  await picture(page, "audit-example");
  await page.selectOption("#examples", "audit/closed");
  await verdictIs(page, "No path is open, and 2 are closed");
});

test("emptying Manifests asks for one, and the audit has a button", async (t) => {
  const page = await open(t);
  await page.selectOption("#examples", "kargo-secrets/denied");
  await replace(page, "manifests", "");
  await verdictIs(page, "Paste a manifest");
  await page.reload();
  await verdictIs(page, "Paste a manifest");
  await press(page, "Audit");
  await verdictIs(page, "Audit:");
  await page.selectOption("#examples", "audit/open");
  await shows(page, /clos.* of 2 open paths/);
});

test("a YAML error is at its cause, in plain words", async (t) => {
  const page = await open(t);
  for (const [text, line, words] of [
    [pod("a").replace('"a"', '"a').concat("      name: b\n"), 6, "never closed"],
    [pod("a").replace("  containers", "\tcontainers"), 5, "a tab"],
    [pod("a").replace("kind:", "kind"), 2, "no colon"],
  ]) {
    await replace(page, "manifests", text);
    await shows(page, new RegExp(`line ${line}.*${words}`));
  }
});

test("a mode that doesn't exist is an error", async (t) => {
  const page = await open(t);
  const policies = readFileSync("../examples/llm-model/policies.yaml", "utf8");
  await replace(page, "policies", policies.replace("mutating: false", "mode: monitr"));
  await shows(page, "write protect or monitor");
  assert.equal(await level(page), "error");
});

test("a new example starts at its top", async (t) => {
  const page = await open(t, { viewport: { width: 1280, height: 600 } });
  const scrollers = page.locator("#policies .cm-scroller, #findings");
  await scrollers.evaluateAll((all) => all.map((one) => one.scrollTo(0, 200)));
  await page.selectOption("#examples", "workflow-rights/denied");
  await page.waitForTimeout(200);
  assert.deepEqual(await scrollers.evaluateAll((all) => all.map((one) => one.scrollTop)), [0, 0]);
});

test("on a phone, the first reason is on the screen, and a thumb can hit each control", async (t) => {
  const page = await open(t, { viewport: { width: 360, height: 740 } });
  const reason = await page.locator(".problem").first().boundingBox();
  assert.ok(reason.y + 60 < 740, JSON.stringify(reason));
  const controls = page.locator("button:visible, select, input:visible");
  assert.ok(Math.min(...(await controls.evaluateAll((all) => all.map((one) => one.offsetHeight)))) >= 44);
});

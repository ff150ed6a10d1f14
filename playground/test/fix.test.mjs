// "Add this to the policy".
import assert from "node:assert/strict";
import { test } from "node:test";
import { stringify } from "yaml";
import { editor, open, pod, press, replace, shows, verdictIs } from "./browser.mjs";

const rules = [{ apiGroups: [""], apiVersions: ["v1"], resources: ["pods"], operations: ["CREATE"] }];
const policy = (namespace, module) => ({
  apiVersion: "policies.kubewarden.io/v1",
  kind: "AdmissionPolicy",
  metadata: { name: "own", namespace },
  spec: { module, rules, settings: { allow: [] } },
});
const lines = (page) => editor(page, "policies").locator(".cm-line").allTextContents();

test("of two policies with one name, the one that denied gets it, and the note shows it", async (t) => {
  const page = await open(t);
  const [other, own] = ["other", "llm"].map((namespace) => stringify(policy(namespace, "image-allowlist")));
  await replace(page, "policies", `${other}---\n${own}`);
  await replace(page, "manifests", pod("redis"));
  await shows(page, "redis");
  await press(page, "Add this to the policy");
  await verdictIs(page, "Accepted");
  assert.match(await page.locator("#note").textContent(), /added to the policy own.*redis/s);
});

test("a double click adds one rule", async (t) => {
  const page = await open(t);
  await replace(page, "policies", stringify(policy("llm", "image-allowlist")));
  await replace(page, "manifests", `${pod("redis")}    - image: nginx\n`);
  await shows(page, "nginx");
  const add = page.getByRole("button", { name: "Add this to the policy" });
  await add.first().click();
  await add.first().dispatchEvent("click", { detail: 2 });
  assert.equal(await add.count(), 1);
});

test("JSON stays as it was indented, and a word that looks like a number is quoted", async (t) => {
  const page = await open(t, { viewport: { width: 1280, height: 2400 } });
  const commands = policy("llm", "command-allowlist");
  for (const written of [JSON.stringify(commands, null, 4), stringify(commands)]) {
    await replace(page, "policies", written);
    await replace(page, "manifests", `${pod("redis")}      args: ["0o17"]\n`);
    await shows(page, "0o17");
    await press(page, "Add this to the policy");
    await verdictIs(page, "Accepted");
    const after = await lines(page);
    assert.deepEqual(after.slice(0, 5), written.split("\n").slice(0, 5));
    assert.match(after.join("\n"), /"0o17"/);
  }
});

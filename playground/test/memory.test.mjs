// Nothing that was typed is lost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { editor, open, origin, pod, press, replace, verdictIs } from "./browser.mjs";

/** In the format of the first release. */
const OLD_LINK =
  "#v1.eJw1jbEOwyAMRH_FYiZDVr6iU3cLnNYKYIQhC-LfS1p1fHend8MUieyZ1DhjrEmY-SBtNw4s_KSqLNnBtVs4OQcHDwkWEjUM2NDByJjIwVElbbhFzuecS-Rj10b1Z70nWtDTQn1LWVHXf_mq0sv3fn4AXm8uyg";

const holds = (page, words) => editor(page, "manifests").filter({ hasText: words }).waitFor();

test('"Your own" and Back bring the text back after an example', async (t) => {
  const page = await open(t);
  await replace(page, "manifests", pod("my-own-image"));
  await page.focus("#examples");
  await page.keyboard.press("ArrowDown");
  await page.selectOption("#examples", "mesh-race/denied");
  await holds(page, "iris-predictor");
  await page.selectOption("#examples", "");
  await holds(page, "my-own-image");

  const address = page.url();
  await page.selectOption("#examples", "mesh-race/denied");
  await page.waitForFunction((address) => location.href !== address, address);
  await page.waitForTimeout(300);
  await page.evaluate(() => history.back());
  await holds(page, "my-own-image");
});

test("a reload at once loses no typing", async (t) => {
  const page = await open(t);
  for (const image of ["first-image", "second-image"]) {
    await replace(page, "manifests", pod(image));
    await page.reload();
    await holds(page, image);
  }
});

test("an old link opens, and undo doesn't empty it", async (t) => {
  const page = await open(t, {}, `${origin}/${OLD_LINK}`);
  await verdictIs(page, "press Learn");
  await editor(page, "manifests").focus();
  await page.keyboard.press("ControlOrMeta+z");
  await holds(page, "from-a-link");
  assert.equal(await page.inputValue("#namespace"), "shop");
});

test("editing an example leaves your own text alone, and is kept too", async (t) => {
  const page = await open(t);
  await replace(page, "manifests", pod("my-own-image"));
  await page.selectOption("#examples", "mesh-race/denied");
  await replace(page, "manifests", pod("an-edited-example"));
  await page.selectOption("#examples", "");
  await holds(page, "my-own-image");
  await page.selectOption("#examples", { label: "Your own, 2" });
  await holds(page, "an-edited-example");
});

test("policies that learning replaced come back after a reload", async (t) => {
  const page = await open(t);
  await replace(page, "policies", "# written by hand");
  await press(page, "Learn policies");
  await verdictIs(page, "Accepted");
  await page.reload();
  await page.selectOption("#examples", { label: "Your own, 2: before learning" });
  await editor(page, "policies").filter({ hasText: "written by hand" }).waitFor();
});

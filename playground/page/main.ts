import { Editor } from "./editor";
import * as engine from "./engine";
import * as examples from "./examples";
import { itemsOf, MAX_ENTRIES } from "./findings";
import { describe, withFix } from "./fix";
import * as memory from "./memory";
import * as own from "./own";
import { FIELDS, PANES, type Pane, type State, stateOf } from "./state";
import { ofAudit, ofCheck, type Verdict } from "./verdict";

const PAUSE_MS = 150;
const INVITATIONS: Record<Pane, string> = {
  manifests: "Paste what you would apply.",
  policies: "Paste a ClusterAdmissionPolicy, or press Learn policies.",
  cluster: "Paste what the policies should find in the cluster. A CRD here is taught.",
};

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const menu = byId<HTMLSelectElement>("examples");
const editors = Object.fromEntries(
  PANES.map((pane) => [pane, new Editor(byId(pane), INVITATIONS[pane], () => edited(pane))]),
) as Record<Pane, Editor>;
let timer: number | undefined;
/** Counts the changes, so that a slow answer can tell that it is out of date. */
let version = 0;

function isPane(key: keyof State): key is Pane {
  return key in editors;
}

function current(): State {
  return stateOf((key) => (isPane(key) ? editors[key].text : byId<HTMLInputElement>(key).value));
}

/** A note is about the text as it is now, so any change takes it away. */
function tell(text: string): void {
  byId("note").textContent = text;
}

function noteChange(state: State): void {
  version++;
  tell("");
  const value = examples.nameOf(state) || own.keep(state);
  own.fill(menu);
  menu.value = value;
}

function edited(pane: Pane): void {
  if (pane === "manifests") byId<HTMLInputElement>("view").value = "check";
  changed();
}

function audit(): void {
  byId<HTMLInputElement>("view").value = "audit";
  changed();
}

function changed(): void {
  noteChange(current());
  memory.keepDraft(current());
  clearTimeout(timer);
  timer = window.setTimeout(refresh, PAUSE_MS);
}

function load(state: State): void {
  clearTimeout(timer);
  for (const pane of PANES) editors[pane].start(state[pane]);
  for (const field of FIELDS) byId<HTMLInputElement>(field).value = state[field];
  own.leave();
  noteChange(state);
  judge();
  byId("findings").scrollTop = 0;
}

function refresh(): Promise<void> {
  clearTimeout(timer);
  judge();
  return memory.write(current(), "replace");
}

function verdictOf(state: State): Verdict {
  const wantsAudit = state.view === "audit" || (!state.view && !state.manifests.trim() && state.cluster.trim() !== "");
  const report = engine.check(wantsAudit ? { ...state, manifests: "" } : state);
  if (wantsAudit && !state.cluster.trim()) return { level: "info", text: "Paste RBAC into Cluster", entries: [] };
  const isAudit = wantsAudit && report.errors.length === 0;
  return isAudit ? ofAudit(engine.audit(state)) : ofCheck(report);
}

function judge(): void {
  try {
    show(verdictOf(current()));
  } catch (error) {
    show({ level: "error", text: `The check failed: ${error}`, entries: [] });
  }
}

function show(verdict: Verdict): void {
  byId("verdict").textContent = verdict.text;
  byId("verdict").dataset.level = verdict.level;
  byId("findings").replaceChildren(...itemsOf(verdict, { goTo: (pane, line) => editors[pane].goTo(line), addRule }));
  const shown = verdict.entries.slice(0, MAX_ENTRIES);
  for (const pane of PANES) {
    const own = shown.filter((entry) => entry.pane === pane);
    editors[pane].mark(own.map(({ line, level, text }) => ({ line, text, level: level === "ok" ? "info" : level })));
  }
}

function replacePolicies(text: string, note: string): void {
  editors.policies.text = text;
  void refresh();
  tell(note);
}

function addRule(finding: engine.Finding): void {
  const before = editors.policies.text;
  const text = withFix(before, finding, current().namespace.trim() || "default");
  if (text === undefined) {
    tell("The policy's text has no one plain place for it, so add it by hand.");
  } else {
    const caution = "Nobody has checked that it is wise. Undo in Policies takes it back.";
    replacePolicies(text, `This was added to the policy ${finding.policy}. ${caution}\n${describe(finding)}`);
    const lines = before.split("\n");
    editors.policies.goTo(text.split("\n").findIndex((line, position) => line !== lines[position]) + 1);
  }
  // Its button is gone.
  editors.policies.focus();
}

function learn(): void {
  const { yaml, notices, errors, leftOut } = engine.learn(current());
  const [error] = errors;
  if (error) tell(`Nothing was learned, for an error in ${error.file}, line ${error.line}: ${error.message}.`);
  else if (!yaml) tell(["Nothing was learned, since Manifests has no workload.", ...notices].join(" "));
  else {
    const done =
      leftOut.length > 0 ? "The policies now allow all that they can." : "The policies now allow these manifests.";
    const before = current();
    const isOwn = before.policies.trim() !== "" && !examples.nameOf(before);
    const kept = isOwn ? `The menu has the old ones, as "${own.keepCopy(before, "before learning")}".` : "";
    replacePolicies(yaml, [done, kept, notices[0] ? `Read their comments: ${notices[0]}` : ""].join(" "));
  }
}

async function share(): Promise<void> {
  const before = version;
  await refresh();
  const note = await navigator.clipboard?.writeText(location.href).then(
    () => "Copied.",
    () => undefined,
  );
  if (version === before) tell(`${note ?? "Copy the link from the address bar."} It holds all the text on this page.`);
}

/** The text that it replaces stays in the history, and in the menu. */
function pick(): void {
  const [before, next] = [current(), examples.named(menu.value) ?? own.named(menu.value) ?? stateOf(() => "")];
  void memory.write(before, "replace");
  load(next);
  void memory.write(next, examples.nameOf(before) && examples.nameOf(next) ? "replace" : "push");
}

async function loadAddress(): Promise<boolean> {
  try {
    const state = await memory.read();
    if (state) load(state);
    return state !== undefined;
  } catch {
    if (!byId("verdict").dataset.level) loadFirstExample();
    tell("This link is damaged, so it was not loaded.");
    return true;
  }
}

function loadFirstExample(): void {
  load(examples.named(examples.FIRST_EXAMPLE) ?? stateOf(() => ""));
}

async function main(): Promise<void> {
  await engine.start();
  examples.fill(menu);
  own.fill(menu);
  byId("audit").addEventListener("click", audit);
  menu.addEventListener("change", pick);
  for (const field of FIELDS) byId(field).addEventListener("input", changed);
  byId("learn").addEventListener("click", learn);
  byId("share").addEventListener("click", share);
  window.addEventListener("hashchange", loadAddress);
  if (!(await loadAddress())) loadFirstExample();
}

main().catch((error: unknown) =>
  show({ level: "error", text: `The playground could not start: ${error}`, entries: [] }),
);

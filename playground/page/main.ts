import { Editor } from "./editor";
import * as engine from "./engine";
import * as examples from "./examples";
import { itemsOf, MAX_ENTRIES } from "./findings";
import { withFix } from "./fix";
import * as memory from "./memory";
import { FIELDS, PANES, type Pane, type State, stateOf } from "./state";
import { ofAudit, ofCheck, type Verdict } from "./verdict";

const PAUSE_MS = 150;
const INVITATIONS: Record<Pane, string> = {
  manifests: "Paste what you would apply. While this is empty, the Cluster pane is audited.",
  policies: "Paste a ClusterAdmissionPolicy, or press Learn policies.",
  cluster: "Paste what the policies should find in the cluster. A CRD here is taught.",
};

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const menu = byId<HTMLSelectElement>("examples");
const editors = Object.fromEntries(
  PANES.map((pane) => [pane, new Editor(byId(pane), INVITATIONS[pane], changed)]),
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
  menu.value = examples.nameOf(state);
  if (!menu.value) memory.keepOwn(state);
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
  noteChange(state);
  judge();
}

function refresh(): Promise<void> {
  clearTimeout(timer);
  judge();
  return memory.write(current(), "replace");
}

function verdictOf(state: State): Verdict {
  const report = engine.check(state);
  const isAudit = report.summary.manifests + report.skipped + report.errors.length === 0 && state.cluster.trim() !== "";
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
  tell(`${note} Undo in Policies takes that back.`);
}

function addRule(finding: engine.Finding): void {
  const text = withFix(editors.policies.text, finding);
  if (text === undefined) tell("The policy's text has no plain place for it, so add it by hand.");
  else replacePolicies(text, "It was added to the policy. Nobody has checked that it is wise.");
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
    replacePolicies(yaml, notices.length > 0 ? `${done} Read their comments: ${notices[0]}` : done);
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

/** The text that it replaces stays in the history, and under "Your own". */
function pick(): void {
  const [before, next] = [current(), examples.named(menu.value) ?? memory.ownText() ?? stateOf(() => "")];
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

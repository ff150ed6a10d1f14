import { Editor } from "./editor";
import * as engine from "./engine";
import { decode, encode, FIELDS, PANES, type Pane, type State, stateOf } from "./state";
import { entriesOf, headline, itemOf } from "./verdict";

const PAUSE_MS = 150;
/** More would make typing slow, and the headline has the count. */
const MAX_ENTRIES = 200;
const FIRST_EXAMPLE = "llm-model/denied";

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const menu = byId<HTMLSelectElement>("examples");
const examples = new Map<string, State>();
const editors = Object.fromEntries(PANES.map((pane) => [pane, new Editor(byId(pane), schedule)])) as Record<
  Pane,
  Editor
>;
let timer: number | undefined;

function isPane(key: keyof State): key is Pane {
  return key in editors;
}

function current(): State {
  return stateOf((key) => (isPane(key) ? editors[key].text : byId<HTMLInputElement>(key).value));
}

function load(state: State): void {
  for (const pane of PANES) editors[pane].text = state[pane];
  for (const field of FIELDS) byId<HTMLInputElement>(field).value = state[field];
  void refresh();
}

function tell(text: string): void {
  byId("note").textContent = text;
}

function schedule(): void {
  clearTimeout(timer);
  timer = window.setTimeout(refresh, PAUSE_MS);
}

/** The URL follows the text, so that a reload loses nothing. */
async function refresh(): Promise<void> {
  clearTimeout(timer);
  const state = current();
  menu.value = [...examples].find(([, example]) => JSON.stringify(example) === JSON.stringify(state))?.[0] ?? "";
  try {
    show(engine.check(state));
  } catch (error) {
    showHeadline({ level: "error", text: `The check failed: ${error}` });
  }
  history.replaceState(null, "", `#${await encode(state)}`);
}

function showHeadline({ level, text }: { level: string; text: string }): void {
  byId("verdict").textContent = text;
  byId("verdict").dataset.level = level;
}

function show(report: engine.Report): void {
  const entries = entriesOf(report).slice(0, MAX_ENTRIES);
  showHeadline(headline(report));
  byId("findings").replaceChildren(...entries.map((entry) => itemOf(entry, (pane, line) => editors[pane].goTo(line))));
  for (const pane of PANES) editors[pane].mark(entries.filter((entry) => entry.pane === pane));
}

function addExamples(): void {
  for (const { name, title, policies, cluster, ...forms } of STORIES) {
    const group = Object.assign(document.createElement("optgroup"), { label: title });
    for (const [form, manifests] of Object.entries(forms)) {
      const texts: Partial<State> = { policies, manifests, cluster };
      examples.set(
        `${name}/${form}`,
        stateOf((key) => texts[key] ?? ""),
      );
      group.append(new Option(`${title.split(":")[0]}: ${form}`, `${name}/${form}`));
    }
    menu.append(group);
  }
}

function loadExample(name: string): void {
  const example = examples.get(name);
  if (example) load(example);
}

async function loadLink(): Promise<boolean> {
  try {
    load(await decode(location.hash.slice(1)));
    return true;
  } catch {
    if (location.hash) tell("This link is damaged, so it was not loaded.");
    return false;
  }
}

function learn(): void {
  const { yaml, notices } = engine.learn(current());
  if (yaml) load({ ...current(), policies: yaml });
  const done = ["The policies now allow these manifests. Undo in that editor brings the old ones back.", ...notices];
  tell(yaml ? done.join(" ") : "Nothing was learned: the manifests have an error, or no workload.");
}

async function share(): Promise<void> {
  await refresh();
  try {
    await navigator.clipboard.writeText(location.href);
    tell("Copied. The link holds all the text on this page.");
  } catch {
    tell("Copy the link from the address bar. It holds all the text on this page.");
  }
}

async function main(): Promise<void> {
  await engine.start();
  addExamples();
  menu.addEventListener("change", () => {
    tell("");
    loadExample(menu.value);
  });
  for (const field of FIELDS) byId(field).addEventListener("input", schedule);
  byId("learn").addEventListener("click", learn);
  byId("share").addEventListener("click", share);
  window.addEventListener("hashchange", loadLink);
  if (!(await loadLink())) loadExample(FIRST_EXAMPLE);
}

main().catch((error: unknown) => showHeadline({ level: "error", text: `The playground could not start: ${error}` }));

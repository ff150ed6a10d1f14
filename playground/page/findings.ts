// The list of findings. Users' text only ever goes into text nodes.
import type { Finding } from "./engine";
import { describe } from "./fix";
import type { Pane } from "./state";
import type { Entry, Verdict } from "./verdict";

/** More would make typing slow. */
export const MAX_ENTRIES = 200;

export interface Actions {
  goTo(pane: Pane, line: number): void;
  addRule(finding: Finding): void;
}

function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  textContent: string,
  className = "",
): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { textContent, className });
}

function button(text: string, onClick: () => void): HTMLButtonElement {
  const made = element("button", text);
  // The second click of a double click would land on the button that has taken this one's place.
  made.addEventListener("click", (event) => event.detail > 1 || onClick());
  return made;
}

function itemOf(entry: Entry, actions: Actions): HTMLLIElement {
  const { pane, line, level, label, about, text, wayOut, code, fixable } = entry;
  const item = element("li", "");
  item.dataset.level = level;
  if (pane) item.append(button(`${label}: ${pane}${line > 0 ? `, line ${line}` : ""}`, () => actions.goTo(pane, line)));
  const problem = element("p", text, "problem");
  if (wayOut) problem.append(element("span", ` ${wayOut}`, "where"));
  item.append(element("span", about, "where"), problem);
  if (code) item.append(element("pre", code));
  if (fixable) {
    const add = button("Add this to the policy", () => actions.addRule(fixable));
    item.append(element("pre", describe(fixable), "fix"), add);
  }
  return item;
}

/** As an image, an SVG can run nothing. */
function pictureOf(svg: string): HTMLLIElement {
  const item = element("li", "", "picture");
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  item.append(Object.assign(document.createElement("img"), { src, alt: "The worst paths, which are listed below" }));
  return item;
}

export function itemsOf({ entries, picture, more = 0 }: Verdict, actions: Actions): HTMLLIElement[] {
  const items = entries.slice(0, MAX_ENTRIES).map((entry) => itemOf(entry, actions));
  const hidden = entries.length - items.length + more;
  if (hidden > 0) items.push(element("li", `The list stops at ${MAX_ENTRIES}. There are ${hidden} more.`, "where"));
  return picture ? [pictureOf(picture), ...items] : items;
}

// Words a report. Users' text only ever goes into text nodes.
import type { Mark } from "./editor";
import type { Report } from "./engine";
import type { Pane } from "./state";

export interface Entry extends Mark {
  /** None for a notice. */
  pane?: Pane;
  label: string;
  about: string;
  wayOut?: string;
}

export function entriesOf(report: Report): Entry[] {
  const errors = report.errors.map(({ file, line, message }): Entry => {
    return { pane: file, line, level: "error", label: "Error", about: "", text: message };
  });
  const findings = report.results.flatMap(({ resource, findings }) =>
    findings.map(({ level, line, module, field, problem, wayOut, contact }): Entry => {
      const sort = level === "denial" ? ({ level: "error", label: "Denied" } as const) : { level, label: "Warning" };
      const text = `${field ? `${field}: ` : ""}${problem}.`;
      const advice = contact && level === "denial" ? `${wayOut}. Contact: ${contact}` : `${wayOut}.`;
      return { ...sort, pane: "manifests", line, about: `${resource}, by ${module}`, text, wayOut: advice };
    }),
  );
  const notices = report.notices.map((text): Entry => ({ line: 0, level: "info", label: "", about: "Notice", text }));
  return [...errors, ...findings, ...notices];
}

export function headline({ summary, errors }: Report): { level: string; text: string } {
  const { manifests, judged, denied, warnings } = summary;
  if (errors.length > 0) return { level: "error", text: "The input has errors" };
  if (denied > 0) return { level: "error", text: `Denied: ${denied} of ${manifests}` };
  if (manifests === 0) return { level: "info", text: "Paste a manifest" };
  if (judged === 0) return { level: "info", text: "No policy's rules and selectors take these manifests" };
  const text = `Accepted: ${judged} of ${manifests} judged`;
  return warnings > 0 ? { level: "warning", text: `${text}, with warnings` } : { level: "ok", text };
}

function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  textContent: string,
  className = "",
): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { textContent, className });
}

export function itemOf(entry: Entry, goTo: (pane: Pane, line: number) => void): HTMLLIElement {
  const { pane, line, level, label, about, text, wayOut } = entry;
  const item = element("li", "");
  item.dataset.level = level;
  if (pane) {
    const button = element("button", `${label}: ${pane}${line > 0 ? `, line ${line}` : ""}`);
    button.addEventListener("click", () => goTo(pane, line));
    item.append(button);
  }
  item.append(element("span", about, "where"), element("p", text, "problem"));
  if (wayOut) item.querySelector("p")?.append(element("span", ` ${wayOut}`, "where"));
  return item;
}

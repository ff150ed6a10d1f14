// Words a report.
import type { Mark } from "./editor";
import type { Audit, Finding, Report } from "./engine";
import { PANES, type Pane } from "./state";

export type Level = Mark["level"] | "ok";

export interface Entry {
  level: Level;
  /** With `line`, for one that has a place. */
  pane?: Pane;
  line: number;
  label: string;
  about: string;
  text: string;
  wayOut?: string;
  /** What to apply, for a change that the audit proposes. */
  code?: string;
  /** For a denial that a rule would allow. */
  fixable?: Finding;
}

export interface Verdict {
  level: Level;
  text: string;
  entries: Entry[];
  /** An SVG. */
  picture?: string | null;
  /** How many entries there are besides these. */
  more?: number;
}

/** In a cluster, waiting can help. */
const IN_PLACE_OF_RETRY =
  "Nothing changes by itself here: put the namespace's enrolment into Cluster, and a Pod's proxy into the Pod";

function ofFinding(resource: string, finding: Finding): Entry {
  const { level, line, module, field, problem, wayOut, contact, fix } = finding;
  const isDenial = level === "denial";
  const advice = wayOut.startsWith("Retry") ? IN_PLACE_OF_RETRY : wayOut;
  return {
    level: isDenial ? "error" : "warning",
    pane: "manifests",
    line,
    label: isDenial ? "Denied" : "Warning",
    about: `${resource}, by ${module}`,
    text: `${field ? `${field}: ` : ""}${problem}.`,
    wayOut: contact && isDenial ? `${advice}. Contact: ${contact}` : `${advice}.`,
    fixable: isDenial && fix ? finding : undefined,
  };
}

/** One about an editor starts with that editor's name and line. */
function ofNotice(notice: string): Entry {
  const [, name, line, text] = notice.match(/^(\w+)(?::(\d+))?: (.*)$/s) ?? [];
  const pane = PANES.find((pane) => pane === name);
  return pane && text
    ? { level: "warning", pane, line: Number(line ?? 0), label: "Notice", about: "", text }
    : { level: "info", line: 0, label: "", about: "Notice", text: notice };
}

function entriesOf({ errors, results, passed, partial, notices, hasPolicies }: Report): Entry[] {
  const skipped = ({ line, resource }: Report["passed"][number]): Entry => {
    const text = "No policy's rules and selectors take it, or each that does exempts it.";
    return { level: "info", pane: "manifests", line, label: "Not judged", about: resource, text };
  };
  return [
    ...errors.map(({ file, line, message }): Entry => {
      return { pane: file, line, level: "error", label: "Error", about: "", text: message };
    }),
    ...results.flatMap(({ resource, findings }) => findings.map((finding) => ofFinding(resource, finding))),
    ...(hasPolicies ? passed.map(skipped) : []),
    ...[...partial, ...notices].map(ofNotice),
  ];
}

/** Only what was all judged, with nothing to add, is green. */
export function ofCheck(report: Report): Verdict {
  const { manifests, judged, denied, warnings } = report.summary;
  const entries = entriesOf(report);
  const verdict = (level: Level, text: string): Verdict => ({ level, text, entries });
  if (report.errors.length > 0) return verdict("error", "The input has errors");
  if (denied > 0) return verdict("error", `Denied: ${denied} of ${manifests}`);
  if (manifests === 0 && report.skipped > 0) return verdict("warning", "Nothing here is a manifest");
  if (manifests === 0) return verdict("info", "Paste a manifest, or pick an example");
  if (!report.hasPolicies) return verdict("info", "Paste a policy, or press Learn policies");
  if (judged === 0) return verdict("info", "No policy's rules and selectors take these manifests");
  const text = `Accepted: ${manifests - report.passed.length} of ${manifests} judged`;
  if (warnings > 0) return verdict("warning", `${text}, with warnings`);
  return entries.length > 0 ? verdict("warning", `${text}, with notices`) : verdict("ok", text);
}

export function ofAudit(audit: Audit): Verdict {
  const { headline, open, total, partial, undecided, picture, paths } = audit;
  const entries = paths.map(({ isOpen, headline, harm, ways }): Entry => {
    const about = `${isOpen ? "Open" : "Closed"}: ${harm}`;
    const wayOut = `${ways.join("; then ")}.`;
    return { level: isOpen ? "error" : "ok", line: 0, label: "", about, text: `${headline}.`, wayOut };
  });
  const changes = audit.changes.map(({ title, takes, apply, closes }): Entry => {
    const about = `${audit.changesHeadline}. This one closes ${closes.length}`;
    return { level: "info", line: 0, label: "", about, text: `${title}.`, wayOut: takes, code: apply };
  });
  const doubts = undecided.map((text): Entry => ({ level: "warning", line: 0, label: "", about: "Undecided", text }));
  const level = open > 0 ? "error" : partial.length + undecided.length > 0 ? "warning" : "ok";
  const all = [...partial.map(ofNotice), ...doubts, ...changes, ...entries];
  return { level, text: `Audit: ${headline}`, entries: all, picture, more: total - paths.length };
}

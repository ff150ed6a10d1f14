// Adds a finding's fix to the text of its policy, and keeps the comments.
import { Document, isMap, isScalar, isSeq, type Node, parseAllDocuments, visit, type YAMLMap } from "yaml";
import type { Finding } from "./engine";

/** Kubernetes reads YAML 1.1, where `on` must be quoted. */
const OPTIONS = { version: "1.1", lineWidth: 0, flowCollectionPadding: false } as const;

export function describe({ fix }: Finding): string {
  const document = new Document(undefined, OPTIONS);
  document.contents = nodeOf(document, fix);
  return document.toString({ ...OPTIONS, directives: false }).trimEnd();
}

/** With each list of words on one line. */
function nodeOf(document: Document, value: unknown): Node {
  const node = document.createNode(value);
  visit(node, {
    Seq(_, list): void {
      list.flow = list.items.every(isScalar);
    },
  });
  return node;
}

/** The settings of the finding's policy, in one resource or a list of them. */
function settingsIn(node: unknown, finding: Finding): YAMLMap | undefined {
  const items = isMap(node) ? node.get("items") : node;
  if (isSeq(items)) return items.items.map((item) => settingsIn(item, finding)).find(Boolean);
  if (!isMap(node) || (node.getIn(["metadata", "name"]) ?? "") !== finding.policy) return undefined;
  const own = String(node.getIn(["spec", "module"])).includes(finding.module);
  const section = finding.module.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const settings = node.getIn(["spec", "settings", section]) ?? (own ? node.getIn(["spec", "settings"]) : undefined);
  return isMap(settings) ? settings : undefined;
}

function add(document: Document, settings: YAMLMap, fix: Record<string, unknown>): boolean {
  for (const [key, value] of Object.entries(fix)) {
    const list = settings.get(key);
    if (!Array.isArray(value) || list === undefined || list === null) {
      settings.set(key, nodeOf(document, value));
    } else if (isSeq(list)) {
      if (list.items.length === 0) list.flow = false;
      for (const entry of value) list.add(nodeOf(document, entry));
    } else {
      // An alias, which other policies may share.
      return false;
    }
  }
  return true;
}

/** Undefined if the text has no plain place for it. */
export function withFix(policies: string, finding: Finding): string | undefined {
  for (const document of parseAllDocuments(policies, OPTIONS)) {
    const settings = document.errors.length === 0 ? settingsIn(document.contents, finding) : undefined;
    if (!settings || !document.contents) continue;
    if (!add(document, settings, finding.fix ?? {})) return undefined;
    const [from, to] = document.contents.range;
    // What stands before and after the resource is kept as it is written.
    const alone = document.clone();
    alone.commentBefore = alone.comment = null;
    if (alone.contents) alone.contents.commentBefore = null;
    if (isMap<{ commentBefore: unknown }>(alone.contents) && alone.contents.items[0]) {
      alone.contents.items[0].key.commentBefore = null;
    }
    const text = alone.toString({ ...OPTIONS, directives: false });
    return policies.slice(0, from) + text + policies.slice(to).replace(/^\n/, "");
  }
  return undefined;
}

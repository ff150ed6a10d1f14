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
    // Kubernetes takes more for a number than YAML 1.1 does, such as 0o17.
    Scalar(_, scalar): void {
      if (typeof scalar.value === "string" && !/^[A-Za-z]/.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
    },
    Seq(_, list): void {
      list.flow = list.items.every(isScalar);
    },
  });
  return node;
}

/** The resources that are the finding's policy, in one document or a list of them. */
function policiesIn(node: unknown, finding: Finding, defaultNamespace: string): YAMLMap[] {
  const items = isMap(node) ? node.get("items") : node;
  if (isSeq(items)) return items.items.flatMap((item) => policiesIn(item, finding, defaultNamespace));
  if (!isMap(node) || (node.getIn(["metadata", "name"]) ?? "") !== finding.policy) return [];
  const isNamespaced = node.get("kind") === "AdmissionPolicy";
  const namespace = isNamespaced ? node.getIn(["metadata", "namespace"]) || defaultNamespace : null;
  return namespace === finding.policyNamespace && node.hasIn(["spec", "module"]) ? [node] : [];
}

function settingsOf(node: YAMLMap, finding: Finding): YAMLMap | undefined {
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

/** Undefined for text that isn't JSON. */
function asJson(written: string, document: Document): string | undefined {
  try {
    JSON.parse(written);
  } catch {
    return undefined;
  }
  return `${JSON.stringify(document.toJS(), null, written.match(/\n([ \t]+)/)?.[1] ?? "")}\n`;
}

/** What stands before and after the resource is kept as it is written. */
function asYaml(document: Document): string {
  const alone = document.clone();
  alone.commentBefore = alone.comment = null;
  if (alone.contents) alone.contents.commentBefore = null;
  if (isMap<{ commentBefore: unknown }>(alone.contents) && alone.contents.items[0]) {
    alone.contents.items[0].key.commentBefore = null;
  }
  return alone.toString({ ...OPTIONS, directives: false });
}

/** Undefined if the text has no plain place for it, or more than one. */
export function withFix(policies: string, finding: Finding, defaultNamespace: string): string | undefined {
  const documents = parseAllDocuments(policies, OPTIONS).filter((document) => document.errors.length === 0);
  const [found, twin] = documents.flatMap((document) =>
    policiesIn(document.contents, finding, defaultNamespace).map((policy) => ({ document, policy })),
  );
  const settings = found && !twin ? settingsOf(found.policy, finding) : undefined;
  if (!found?.document.contents || !settings || !add(found.document, settings, finding.fix ?? {})) return undefined;
  const [from, to] = found.document.contents.range;
  const text = asJson(policies.slice(from, to), found.document) ?? asYaml(found.document);
  return policies.slice(0, from) + text + policies.slice(to).replace(/^\n/, "");
}

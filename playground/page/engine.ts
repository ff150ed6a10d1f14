// The policies, compiled from the same code as the modules.
import init, * as deputy from "../generated/deputy.js";
import bytes from "../generated/deputy_bg.wasm";
import type { Pane, State } from "./state";

export interface Finding {
  level: "denial" | "warning";
  line: number;
  policy: string;
  policyNamespace: string | null;
  module: string;
  field: string;
  problem: string;
  wayOut: string;
  contact: string | null;
  fix: Record<string, unknown> | null;
}

export interface Problem {
  file: Pane;
  line: number;
  message: string;
}

/** The format of `deputy check --output json`, and what the page needs besides. */
export interface Report {
  summary: { manifests: number; judged: number; denied: number; warnings: number };
  results: { resource: string; findings: Finding[] }[];
  errors: Problem[];
  notices: string[];
  partial: string[];
  skipped: number;
  passed: { line: number; resource: string }[];
  hasPolicies: boolean;
}

export interface Audit {
  headline: string;
  open: number;
  total: number;
  partial: string[];
  undecided: string[];
  changesHeadline: string | null;
  changes: { title: string; takes: string; apply: string; closes: string[] }[];
  picture: string | null;
  paths: { isOpen: boolean; headline: string; harm: string; ways: string[] }[];
}

export async function start(): Promise<void> {
  await init({ module_or_path: bytes });
}

export function check(state: State): Report {
  const groups = state.groups.split(",").map((group) => group.trim());
  const { policies, manifests, cluster, namespace, user } = state;
  return JSON.parse(deputy.check(policies, manifests, cluster, namespace.trim(), user.trim(), groups.filter(Boolean)));
}

export function learn(state: State): { yaml: string; notices: string[]; errors: Problem[]; leftOut: string[] } {
  return JSON.parse(deputy.learn(state.manifests, state.namespace.trim(), state.cluster));
}

export function audit(state: State): Audit {
  return JSON.parse(deputy.audit(state.policies, state.cluster, state.namespace.trim()));
}

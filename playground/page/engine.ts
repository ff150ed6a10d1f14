// The policies, compiled from the same code as the modules.
import init, * as deputy from "../generated/deputy.js";
import bytes from "../generated/deputy_bg.wasm";
import type { Pane, State } from "./state";

interface Finding {
  level: "denial" | "warning";
  line: number;
  module: string;
  field: string;
  problem: string;
  wayOut: string;
  contact: string | null;
}

/** The format of `deputy check --output json`. */
export interface Report {
  summary: { manifests: number; judged: number; denied: number; warnings: number };
  results: { resource: string; findings: Finding[] }[];
  errors: { file: Pane; line: number; message: string }[];
  notices: string[];
}

export async function start(): Promise<void> {
  await init({ module_or_path: bytes });
}

export function check(state: State): Report {
  const groups = state.groups.split(",").map((group) => group.trim());
  const { policies, manifests, cluster, namespace, user } = state;
  return JSON.parse(deputy.check(policies, manifests, cluster, namespace.trim(), user.trim(), groups.filter(Boolean)));
}

export function learn(state: State): { yaml: string; notices: string[] } {
  return JSON.parse(deputy.learn(state.manifests, state.namespace.trim()));
}

// All that the page holds, and its form in the URL's fragment, which browsers never send.

export const PANES = ["policies", "manifests", "cluster"] as const;
/** `view` is `check`, `audit`, or empty for whichever fits the text. */
export const FIELDS = ["namespace", "user", "groups", "view"] as const;

export type Pane = (typeof PANES)[number];
export type State = Record<Pane | (typeof FIELDS)[number], string>;

const VERSION = "v1.";
/** A short link can inflate to gigabytes. */
const MAX_BYTES = 8 << 20;

export function stateOf(value: (key: keyof State) => string): State {
  return Object.fromEntries([...PANES, ...FIELDS].map((key) => [key, value(key)])) as State;
}

export async function encode(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return VERSION + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the fragment isn't one that `encode` wrote. */
export async function decode(fragment: string): Promise<State> {
  if (!fragment.startsWith(VERSION)) throw new Error("unknown format");
  const binary = atob(fragment.slice(VERSION.length).replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  let length = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    length += chunk.value.length;
    if (length > MAX_BYTES) throw new Error("too long");
    chunks.push(chunk.value);
  }
  const written = JSON.parse(await new Blob(chunks).text());
  return stateOf((key) => (typeof written[key] === "string" ? written[key] : ""));
}

export function hasSameText(one: State, other: State): boolean {
  return JSON.stringify({ ...one, view: "" }) === JSON.stringify({ ...other, view: "" });
}

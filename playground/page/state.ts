// All that the page holds, and its form in the URL's fragment, which browsers never send.

export const PANES = ["policies", "manifests", "cluster"] as const;
export const FIELDS = ["namespace", "user", "groups"] as const;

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
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      length += chunk.length;
      if (length > MAX_BYTES) throw new Error("too long");
      controller.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
  const written = await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
  return stateOf((key) => (typeof written[key] === "string" ? written[key] : ""));
}

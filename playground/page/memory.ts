// Keeps the page's text in its address, and what was typed a moment ago in the tab.
import { decode, encode, type State } from "./state";

const DRAFT = "draft";

/** Encoding takes a moment, and the history must get its entries in order. */
let queue: Promise<void> = Promise.resolve();
let isFirstRead = true;

export function store(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is off or full. The address still follows the text.
  }
}

export function stored<T>(key: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** At once, since a reload doesn't wait. It holds for as long as the address stays as it is. */
export function keepDraft(state: State, replaced = location.hash): void {
  store(DRAFT, { hash: location.hash, replaced, state });
}

/** With `push`, Back returns to what was there. */
export function write(state: State, how: "push" | "replace"): Promise<void> {
  queue = queue.then(async () => {
    const hash = `#${await encode(state)}`;
    const draft = stored<{ hash: string; state: State }>(DRAFT);
    const isDraftOfThis = how === "replace" && draft?.hash === location.hash;
    const replaced = how === "replace" ? location.hash : hash;
    history[how === "push" ? "pushState" : "replaceState"](null, "", hash);
    keepDraft(isDraftOfThis ? draft.state : state, replaced);
  });
  return queue;
}

/** Undefined without a link. It throws if the link is damaged. */
export async function read(): Promise<State | undefined> {
  const draft = stored<{ hash: string; replaced: string; state: State }>(DRAFT);
  // A reload takes the address that it began with, which can be replaced while it is under way.
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isReload = isFirstRead && navigation?.type === "reload";
  isFirstRead = false;
  if (draft && (draft.hash === location.hash || (isReload && draft.replaced === location.hash))) return draft.state;
  return location.hash ? decode(location.hash.slice(1)) : undefined;
}

// Keeps the page's text in its address, and what was typed a moment ago in the tab.
import { decode, encode, type State } from "./state";

const DRAFT = "draft";
const OWN = "own";

/** Encoding takes a moment, and the history must get its entries in order. */
let queue: Promise<void> = Promise.resolve();
let own: State | undefined;

function store(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is off or full. The address still follows the text.
  }
}

function stored<T>(key: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** At once, since a reload doesn't wait. It holds for as long as the address stays as it is. */
export function keepDraft(state: State): void {
  store(DRAFT, { hash: location.hash, state });
}

/** The last text that was no example. */
export function keepOwn(state: State): void {
  own = state;
  store(OWN, state);
}

export function ownText(): State | undefined {
  return own ?? stored<State>(OWN);
}

/** With `push`, Back returns to what was there. */
export function write(state: State, how: "push" | "replace"): Promise<void> {
  queue = queue.then(async () => {
    const hash = `#${await encode(state)}`;
    const draft = stored<{ hash: string; state: State }>(DRAFT);
    const isDraftOfThis = how === "replace" && draft?.hash === location.hash;
    history[how === "push" ? "pushState" : "replaceState"](null, "", hash);
    keepDraft(isDraftOfThis ? draft.state : state);
  });
  return queue;
}

/** Undefined without a link. It throws if the link is damaged. */
export async function read(): Promise<State | undefined> {
  const draft = stored<{ hash: string; state: State }>(DRAFT);
  if (draft?.hash === location.hash) return draft.state;
  return location.hash ? decode(location.hash.slice(1)) : undefined;
}

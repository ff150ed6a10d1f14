// The texts that are no example. Each has an entry in the menu, so that working on one never replaces another.
import { store, stored } from "./memory";
import { hasSameText, type State } from "./state";

const KEY = "own-texts";
const PREFIX = "own-";

const kept = stored<{ label: string; state: State }[]>(KEY) ?? [];
/** The position of the one in the editors. */
let edited: number | undefined;

/** The first is "Your own", which the menu always has. */
function menuValue(position: number): string {
  return position === 0 ? "" : PREFIX + position;
}

export function fill(menu: HTMLSelectElement): void {
  for (const [position, { label }] of kept.entries()) {
    if (menu.options[position]?.value !== menuValue(position))
      menu.insertBefore(new Option(label, menuValue(position)), menu.children[position] ?? null);
  }
}

/** What comes into the editors next is another text. */
export function leave(): void {
  edited = undefined;
}

/** Returns its value in the menu. */
export function keep(state: State): string {
  edited ??= kept.findIndex((one) => hasSameText(one.state, state));
  if (edited < 0) edited = kept.length;
  kept[edited] = { label: kept[edited]?.label ?? `Your own, ${edited + 1}`, state };
  store(KEY, kept);
  return menuValue(edited);
}

/** Returns its label. */
export function keepCopy(state: State, reason: string): string {
  const label = `Your own, ${kept.length + 1}: ${reason}`;
  kept.push({ label, state });
  store(KEY, kept);
  return label;
}

export function named(value: string): State | undefined {
  return kept[Number(value.slice(PREFIX.length))]?.state;
}

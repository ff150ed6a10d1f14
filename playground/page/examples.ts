// The menu of examples.
import { hasSameText, type State, stateOf } from "./state";

export const FIRST_EXAMPLE = "llm-model/denied";

const examples = new Map<string, State>();

export function fill(menu: HTMLSelectElement): void {
  for (const { name, title, label, forms } of STORIES) {
    const group = Object.assign(document.createElement("optgroup"), { label: title });
    for (const [form, texts] of Object.entries<Partial<State>>(forms)) {
      examples.set(
        `${name}/${form}`,
        stateOf((key) => texts[key] ?? ""),
      );
      group.append(new Option(`${label}: ${form}`, `${name}/${form}`));
    }
    menu.append(group);
  }
}

export function named(name: string): State | undefined {
  return examples.get(name);
}

/** Empty for any other text. */
export function nameOf(state: State): string {
  return [...examples].find(([, example]) => hasSameText(example, state))?.[0] ?? "";
}

import { element } from "../dom.ts";
import { iconButton } from "./icons.ts";

/** Some keys that belong together. */
export interface Binding {
  /** As the guide lists them, separated by blanks. */
  keys: string;
  meaning: string;
  /** By `event.key`, with letters in lower case. */
  actions: Record<string, (event: KeyboardEvent) => void>;
}

/** Lets the keyboard work the player until `signal` is aborted, and gives the guide to its keys, with a button that unfolds it. */
export function listenToKeys(bindings: Binding[], signal?: AbortSignal): { node: HTMLElement; button: HTMLElement } {
  const actions = new Map(bindings.flatMap(({ actions }) => Object.entries(actions)));
  addEventListener("keydown", (event) => {
    const fields = "input:not([type=range]), textarea";
    const taken = (event.target as Element).matches(event.key === " " ? `button, summary, select, ${fields}` : fields);
    const action = actions.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (!action || taken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  }, { signal });
  const entries = bindings.flatMap(({ keys, meaning }) => [
    element("dt", {}, ...keys.split(" ").map((key) => element("kbd", {}, key))),
    element("dd", {}, meaning),
  ]);
  const guide = element("details.keys", {}, element("summary", {}, "Keys (?)"), element("dl", {}, ...entries));
  const toggle = (): void => (guide.open = !guide.open, guide.scrollIntoView({ block: "nearest" }));
  actions.set("?", toggle);
  const button = iconButton("Keys", "?", toggle);
  button.classList.add("keys");
  return { node: guide, button };
}

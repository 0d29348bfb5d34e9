import { element } from "./dom.ts";

const CONFIRM_MILLISECONDS = 1500;

/** A button that copies a text. Where the browser forbids that, it shows the text selected. */
export function copyButton(label: string, text: string): HTMLElement {
  const button = element("button.plain.copy", {}, label);
  const spare = element("textarea", { readOnly: true, ariaLabel: "Press Ctrl+C to copy this" });
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.classList.add("done");
      setTimeout(() => button.classList.remove("done"), CONFIRM_MILLISECONDS);
    } catch {
      button.after(Object.assign(spare, { value: text }));
      spare.select();
    }
  };
  return button;
}

import { UsageError } from "../../../base/errors.ts";
import { element } from "../dom.ts";

/** Typing pauses this long before a text is used, so that a half-typed one is not refused. */
const PAUSE_MILLISECONDS = 300;

/** A text field that calls `use` as it changes. A usage error from that is shown under it, and changes nothing else. */
export function field(label: string, placeholder: string, use: (text: string) => void): HTMLElement {
  const input = element("input", { type: "search", ariaLabel: label, placeholder, title: label, spellcheck: false });
  input.autocapitalize = "off";
  const refusal = element("p.failed", { role: "alert" });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const apply = (): void => {
    clearTimeout(timer);
    refusal.textContent = "";
    try {
      use(input.value.trim());
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      refusal.textContent = error.message.replace(/^--\w+ (is|has)/, "Found").replace(
        /^\w/,
        (first) => first.toUpperCase(),
      );
    }
    input.ariaInvalid = String(refusal.textContent !== "");
  };
  input.oninput = () => (clearTimeout(timer), timer = setTimeout(apply, PAUSE_MILLISECONDS));
  input.onkeydown = ({ key }) => void (key === "Enter" && apply());
  return element("div.field", {}, input, refusal);
}

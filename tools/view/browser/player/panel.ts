/** The parts of the side panel that do not change as an answer plays. */
import type { Showing } from "../../replay/showing.ts";
import { copyButton } from "../copy.ts";
import { type Child, element } from "../dom.ts";
import { featureText, figure } from "../format.ts";
import type { Recording } from "./recording.ts";

/** The problem, the case and its features. */
export function heading({ problem, name, source, features }: Showing): HTMLElement {
  const chips = Object.entries(features).map(([key, value]) =>
    element("li", {}, key, " ", element("b", {}, featureText(value)))
  );
  return element(
    "header",
    {},
    element("p.eyebrow", {}, problem),
    element("h1", {}, name, " ", element("small", {}, source)),
    chips.length > 0 && element("ul.chips", {}, ...chips),
  );
}

/** The notice on a valid answer. */
export function accepted({ goal, bound }: Showing, score: number | undefined): HTMLElement {
  const aim = goal === "minimize" ? "lower is better" : "higher is better";
  const limit = bound === undefined ? "" : ` · bound ${figure(bound)}`;
  return element("p.notice.good", {}, element("b", {}, `✓ Final score ${figure(score)}`), `${aim}${limit}`);
}

/** The notice on what went wrong. */
export function rejected(title: string, ...detail: Child[]): HTMLElement {
  return element("p.notice.bad", {}, element("b", {}, `✕ ${title}`), element("span", {}, ...detail));
}

/** The notices on how an answer did. `showEnd` goes to its last picture. */
export function notices({ showing, fault, score, length, medium }: Recording, showEnd: () => void): Child[] {
  const { run, answer } = showing;
  if (answer === undefined) return [element("p.notice", {}, "There is no answer to play; this is the input.")];
  const stopped = run && run.verdict !== "AC" && run.verdict !== "WA" && rejected(run.verdict, run.message);
  // A program that was stopped leaves an answer that is cut short, which is not worth a second notice.
  if (!fault || (stopped && !fault.marked)) return [stopped || accepted(showing, score)];
  const offer = fault.marked ? "Show it" : length > 0 && medium === "drawing" && "Go to the last legal move";
  const text = fault.line === undefined ? fault.message : `Line ${fault.line}: ${fault.message}. `;
  return [stopped, rejected(fault.title, text, offer && element("button.link", { onclick: showEnd }, offer))];
}

/** The buttons that copy the two texts, as a contest's web visualiser wants them. */
export function copyButtons({ input, answer }: Showing): HTMLElement {
  return element(
    "div.copies",
    { title: "To paste into the contest's web visualiser" },
    copyButton("Copy input", input),
    answer !== undefined && copyButton("Copy output", answer),
  );
}

/** What the program wrote to stderr, folded away. */
export function stderrOf({ run }: Showing): Child {
  return !!run?.stderr && element("details", {}, element("summary", {}, "stderr"), element("pre", {}, run.stderr));
}

/** Decides whether a program needs the collector: it does not if nothing that allocates can run twice. */
import type { Instance } from "../infer/instances.ts";
import { type Step, type Term, termsIn } from "../infer/terms.ts";
import { isNullish } from "../infer/types.ts";

function allocates(term: Term): boolean {
  if (term.kind === "callable") return term.callable.kind === "closure";
  if (term.kind === "native" && term.effect === "writes") return !term.form.startsWith("js::log(");
  const isScalar = term.type.every((atom) => atom.kind === "number" || atom.kind === "boolean" || isNullish(atom));
  return !isScalar && !/^(constant|variable|field|lambda|sequence|conditional)$/.test(term.kind);
}

/** Whether the program that starts with `main` may make garbage without bound. */
export function makesGarbage(main: Instance): boolean {
  const inTerm = (term: Term, repeats: boolean): boolean => {
    if (term.kind === "lambda") return inSteps(term.body.steps, true);
    if (term.kind === "call" && (repeats || term.instance.callers.length > 1 || inSteps(term.instance.body, false))) {
      return true;
    }
    return (repeats && allocates(term)) ||
      ("operands" in term && term.operands.some((operand) => inTerm(operand, repeats)));
  };
  const loops = (part: unknown): boolean =>
    Array.isArray(part)
      ? part.some(loops)
      : typeof part === "object" && part?.constructor === Object && !("type" in part) && !("line" in part) &&
        (("kind" in part && (part.kind === "loop" || part.kind === "each")) || Object.values(part).some(loops));
  const inSteps = (steps: Step[], repeats: boolean): boolean =>
    steps.some((step) => termsIn([step]).some((term) => inTerm(term, repeats || loops(step))));
  return inSteps(main.body, false);
}

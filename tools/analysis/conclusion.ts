/** What a comparison comes to, in words. */
import { counted } from "../base/words.ts";
import { type Comparison, SIGNIFICANCE } from "./comparison.ts";

/** A p-value, with the digits that show which side of the threshold it is on. */
export function pText(p: number): string {
  return p < 0.0001
    ? "< 0.0001"
    : String(Number(p.toPrecision(2)) === SIGNIFICANCE ? p.toFixed(4) : Number(p.toPrecision(2)));
}

/** `p = 0.03`, or `p < 0.0001`. */
export function pPhrase(p: number): string {
  return `p ${pText(p).replace(/^(?!<)/, "= ")}`;
}

/** How B's scores differ from A's, as in `2.5% higher`; empty if they do not. */
export function changeText({ ratio, b }: Comparison): string {
  const change = Number((100 * ((ratio?.value ?? 1) - 1)).toPrecision(3));
  return change === 0 ? "" : `${Math.abs(change)}% ${change > 0 === b.mean! > 0 ? "higher" : "lower"}`;
}

/** One sentence that says which run is better, and how sure that is. */
export function conclusionOf(result: Comparison, names: Record<"a" | "b", string>): string {
  const { cases, wins, losses, winner, leaning, p } = result;
  const odds = pPhrase(p);
  const extra = result.b.failed - result.a.failed;
  const unjudged = (["a", "b"] as const).filter((side) => result[side].unjudged > 0)
    .map((side) => `; ${names[side]} has ${counted(result[side].unjudged, "unjudged case")}`).join("");
  const failures = unjudged +
    (extra === 0 ? "" : `; ${names[extra > 0 ? "b" : "a"]} fails ${counted(Math.abs(extra), "more case")}`);
  if (cases === 0 && unjudged) return `No verdict: no case is judged in both runs${failures}.`;
  if (wins + losses === 0) {
    return `No difference: ${names.a} and ${names.b} tie on ${cases > 1 && !unjudged ? "all " : ""}${
      counted(cases, "case")
    }${failures}.`;
  }
  if (winner === "mixed") {
    return `Mixed: ${names[leaning]} is usually better (${odds}), but its losses outweigh its wins${failures}.`;
  }
  if (winner === "none" && p < SIGNIFICANCE) {
    return `No verdict: ${
      names[leaning]
    } is better where both are judged (${odds}), but the rest could overturn that${failures}.`;
  }
  if (winner === "none") {
    const tooFew = 2 ** (1 - wins - losses) >= SIGNIFICANCE;
    const reason = tooFew
      ? `they differ on only ${counted(wins + losses, "case")}, too few to tell`
      : "this could be noise";
    return `No clear difference between ${names.a} and ${names.b}: ${reason} (${odds})${failures}.`;
  }
  const size = changeText(result) && `: its scores are ${changeText(result)}`;
  return `${names.b} is ${winner === "b" ? "better" : "worse"} than ${names.a}${size} (${odds})${failures}.`;
}

/** What a term reads and changes. C++ evaluates operands in any order, which is safe only if they do not conflict. */
import type { Binding, Instance } from "../infer/instances.ts";
import { type Term, termsIn } from "../infer/terms.ts";

/** A local variable, or `memory` for everything else. */
type Location = Binding | "memory";

interface Effects {
  reads: Set<Location>;
  writes: Set<Location>;
}

function partsOf(term: Term): Term[] {
  return term.kind === "lambda" ? termsIn(term.body.steps) : "operands" in term ? term.operands : [];
}

/** The effects of the terms of one program. */
export class EffectTable {
  private readonly terms = new Map<Term, Effects>();
  private readonly writers = new Map<Instance, boolean>();

  /** Whether the order of two operands matters. A callback runs only after all of them. */
  conflict(a: Term, b: Term): boolean {
    if (a.kind === "lambda" || b.kind === "lambda") return false;
    const [x, y] = [this.of(a), this.of(b)];
    return !x.writes.isDisjointFrom(y.reads) || !x.writes.isDisjointFrom(y.writes) || !y.writes.isDisjointFrom(x.reads);
  }

  /** Whether a callback changes anything but its own variables. */
  hasSideEffects(callback: Term): boolean {
    const declared = (term: Term): Location[] => [
      ...term.kind === "declare" ? [term.binding] : [],
      ...partsOf(term).flatMap(declared),
    ];
    return !this.of(callback).writes.isSubsetOf(new Set(declared(callback)));
  }

  private of(term: Term): Effects {
    const known = this.terms.get(term);
    if (known) return known;
    const effects: Effects = { reads: new Set(), writes: new Set() };
    for (const { reads, writes } of partsOf(term).map((part) => this.of(part))) {
      for (const location of reads) effects.reads.add(location);
      for (const location of writes) effects.writes.add(location);
    }
    const touched = locationOf(term.kind === "assign" || term.kind === "update" ? term.operands[0] : term);
    if (touched) (term.kind === "assign" || term.kind === "update" ? effects.writes : effects.reads).add(touched);
    if (term.kind === "call" || (term.kind === "native" && term.effect !== "none")) effects.reads.add("memory");
    // Stopping changes nothing that another operand could see.
    const writes = term.kind === "call"
      ? this.writes(term.instance)
      : term.kind === "native" && term.effect === "writes" && term.type.length;
    if (writes) effects.writes.add("memory");
    this.terms.set(term, effects);
    return effects;
  }

  private writes(instance: Instance): boolean {
    if (!this.writers.has(instance)) {
      this.writers.set(instance, true);
      this.writers.set(instance, termsIn(instance.body).some((term) => this.of(term).writes.has("memory")));
    }
    return this.writers.get(instance)!;
  }
}

function locationOf(term: Term): Location | undefined {
  if (term.kind === "field") return term.shape.root.changed.has(term.name) ? "memory" : undefined;
  if (term.kind !== "variable") return undefined;
  const { binding } = term;
  const mayChange = binding.variable ? binding.variable.reassigned : binding.isCaptured;
  return !mayChange ? undefined : binding.isCaptured ? "memory" : binding;
}

/** Whether evaluating `term` itself, apart from its operands, can neither change anything nor fail. */
export function isHarmless(term: Term): boolean {
  if (term.kind === "native") {
    return /^(\$T(\{|::blank|::create\(\)$)|!?js::(is_|truthy|text\()|\(\$0\.kind|\$0\.length\(\)$)/.test(term.form) ||
      (term.effect === "none" && term.form.startsWith("$0.set("));
  }
  return /^(constant|variable|callable|field|construct|convert|is|lambda)$/.test(term.kind) ||
    (term.kind === "operator" && term.operator !== "&&" && term.operator !== "||");
}

/** Chooses where each variable lives. */
import { type Binding, type Callable, type Instance, Table } from "../infer/instances.ts";
import { INT64, UINT64, within } from "../infer/ranges.ts";
import { isNullish, knownValue, only, type Type } from "../infer/types.ts";
import type { Scope } from "../syntax/tree.ts";
import { freeName } from "./names.ts";
import type { Piece, Pieces } from "./pieces.ts";
import type { Types } from "./types.ts";

/**
 * A variable that no other function uses is `local`. One that is captured is a `constant` if it has one value, `global`
 * if its scope is entered only once, and otherwise on the `heap`. One that is never read, or whose type says all there
 * is to know, needs `none`.
 */
export type Home = "none" | "local" | "constant" | "global" | "heap";

/** The captured variables of a scope that may be entered many times. */
export interface HeapScope {
  piece: Piece;
  fields: Map<Binding, string>;
  outer?: HeapScope;
}

/** Whether a function finds its scope in `this`, as a method does, and is not passed it. */
export function findsScope({ node, creates }: Instance): boolean {
  return node.isMethod && !creates;
}

function runsOnce({ callers, node, parent }: Instance, depth = 0): boolean {
  if (!parent) return true;
  return callers.length === 1 && !callers[0].repeats && !node.isGenerator && !callers[0].caller.node.isGenerator &&
    depth < 50 &&
    runsOnce(callers[0].caller, depth + 1);
}

/** Where the variables of one program live. */
export class Storage {
  private readonly scopes = new Table<HeapScope | false>();
  private readonly captured = new Table<Binding[]>();

  constructor(private readonly pieces: Pieces, private readonly types: Types) {}

  /** Whether a type has just one value, which need not be stored or passed. */
  isUnit(type: Type): boolean {
    if (type.length !== 1) return !type.length;
    const callables = only(type, "function")?.callables;
    return isNullish(type[0]) || (callables?.length === 1 && !this.scopeOf(callables[0]));
  }

  homeOf(binding: Binding): Home {
    return this.isUnit(binding.slot.type) ? "none" : homeOf(binding);
  }

  /** The scope that is passed to a function, if there is any around it. */
  scopeOf(callable: Callable): HeapScope | undefined {
    return callable.kind === "closure" ? this.around(callable.owner, callable.node.scope.parent) : undefined;
  }

  /** The struct for `scope` itself, if it needs one. */
  heapScope(instance: Instance, scope: Scope): HeapScope | undefined {
    const bindings = this.heapBindings(instance, scope);
    if (!bindings.length) return undefined;
    let isNew = false;
    const heap = this.scopes.at([instance, scope], () => {
      isNew = true;
      return { piece: this.pieces.add("struct", `${scope.owner.name}_scope`), fields: new Map() };
    }) as HeapScope;
    if (!isNew) return heap;
    const { piece, fields } = heap;
    heap.outer = this.around(instance, scope.parent);
    piece.locals.add("outer");
    for (const binding of bindings) {
      fields.set(binding, freeName(binding.name, (name) => piece.locals.has(name)));
      piece.locals.add(fields.get(binding)!);
    }
    const lines = [...fields].map(([binding, name]) => `${this.types.of(binding.slot.type)} ${name};`);
    piece.text = [`struct ${piece.token} {`, ...heap.outer ? [`${heap.outer.piece.token}* outer;`] : [], ...lines, "};"]
      .join("\n");
    return heap;
  }

  private heapBindings(instance: Instance, scope: Scope): Binding[] {
    return this.captured.at(
      [instance, scope],
      () =>
        scope.variables.flatMap((variable) => instance.bindings.get(variable) ?? []).filter((binding) =>
          homeOf(binding) === "heap"
        ),
    );
  }

  /** The nearest heap scope at or around `scope`. */
  private around(instance: Instance, scope: Scope | undefined): HeapScope | undefined {
    if (!scope) return undefined;
    const owner = instance.ownerOf(scope);
    return this.heapScope(owner, scope) ?? this.around(owner, scope.parent);
  }
}

function homeOf({ isRead, isCaptured, variable, owner, slot: { type } }: Binding): Home {
  const [callable, other] = only(type, "function")?.callables ?? [];
  if (!isRead || (callable?.kind === "builtin" && !other)) return "none";
  if (!isCaptured) return "local";
  const big = only(type, "bigint");
  const isLiteral = knownValue(type) !== undefined && (!big || within(big, INT64) || within(big, UINT64));
  if (isLiteral) return "constant";
  return !variable || (runsOnce(owner) && !variable.scope.repeats && variable.scope.owner === owner.node)
    ? "global"
    : "heap";
}

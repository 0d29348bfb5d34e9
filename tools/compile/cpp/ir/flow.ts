/** A graph of where values go, on which an analysis finds what reaches what. */
import type { Fn, Instruction, Variable } from "./ir.ts";
import type { Slot } from "./types.ts";

/** A value, or a place where values rest. A function stands for its result. */
export type Node = Instruction | Variable | Slot | Fn;

function closure(found: Set<Node>, edges: Map<Node, Node[]>, barred?: Set<Node>): Set<Node> {
  for (const node of found) for (const next of edges.get(node) ?? []) if (!barred?.has(next)) found.add(next);
  return found;
}

/** The graph. */
export class Flow {
  private readonly sources = new Map<Node, Node[]>();
  private readonly targets = new Map<Node, Node[]>();

  add(from: Node, to: Node): void {
    this.sources.get(to)?.push(from) ?? this.sources.set(to, [from]);
    this.targets.get(from)?.push(to) ?? this.targets.set(from, [to]);
  }

  /** Adds to `ends` all that flows to one of them, other than through the `barred`. */
  backFrom(ends: Set<Node>, barred?: Set<Node>): Set<Node> {
    return closure(ends, this.sources, barred);
  }

  /** Adds to `starts` all that one of them flows to. */
  onFrom(starts: Set<Node>): Set<Node> {
    return closure(starts, this.targets);
  }
}

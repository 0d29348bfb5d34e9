import { checkSize } from "../kit/_checks.ts";

/**
 * The nodes of a segment tree over `items`, or over that many identities. Node 1 is the root, the children of `i` are
 * `2i` and `2i + 1`, and the second half holds the leaves, padded to a power of two.
 */
export function treeNodes<S>(op: (a: S, b: S) => S, e: S, items: number | ArrayLike<S>): S[] {
  const length = typeof items === "number" ? items : items.length;
  checkSize(length);
  let leaves = 1;
  while (leaves < length) leaves <<= 1;
  const nodes = new Array<S>(2 * leaves).fill(e);
  if (typeof items === "number") return nodes;
  for (let i = 0; i < length; i++) nodes[leaves + i] = items[i];
  for (let node = leaves - 1; node > 0; node--) nodes[node] = op(nodes[2 * node], nodes[2 * node + 1]);
  return nodes;
}

/**
 * The first leaf from `leaf` on that makes `holds` false for the product up to it; `nodes.length` if there is none.
 * `open` is called on a node before its children are read.
 */
export function searchRight<S>(
  op: (a: S, b: S) => S,
  e: S,
  nodes: S[],
  leaf: number,
  holds: (product: S) => boolean,
  open: (node: number) => void,
): number {
  let product = e;
  let node = leaf;
  for (let end = nodes.length; node < end; node >>= 1, end >>= 1) {
    if ((node & 1) === 0) continue;
    let longer = op(product, nodes[node]);
    if (holds(longer)) {
      product = longer;
      node++;
      continue;
    }
    while (2 * node < nodes.length) {
      open(node);
      node = 2 * node;
      longer = op(product, nodes[node]);
      if (!holds(longer)) continue;
      product = longer;
      node++;
    }
    return node;
  }
  return nodes.length;
}

/** The mirror of {@linkcode searchRight}: the leaf after the last one before `leaf` that makes `holds` false. */
export function searchLeft<S>(
  op: (a: S, b: S) => S,
  e: S,
  nodes: S[],
  leaf: number,
  holds: (product: S) => boolean,
  open: (node: number) => void,
): number {
  let product = e;
  let after = leaf;
  for (let start = nodes.length >> 1; after > start; after >>= 1, start >>= 1) {
    if ((after & 1) === 0 && start > 1) continue;
    let longer = op(nodes[after - 1], product);
    if (holds(longer)) {
      product = longer;
      after--;
      continue;
    }
    while (2 * (after - 1) < nodes.length) {
      open(after - 1);
      after = 2 * after;
      longer = op(nodes[after - 1], product);
      if (!holds(longer)) continue;
      product = longer;
      after--;
    }
    return after;
  }
  return nodes.length >> 1;
}

/** Requires that a search's condition is true of the empty range. */
export function checkHoldsOfIdentity(holds: boolean): void {
  if (!holds) throw new RangeError("the condition is false for the identity, expected true");
}

// Expressions of type `bigint`, on both sides of 64 and 128 bits.
import { often, type Option } from "./dice.ts";
import { token } from "./input.ts";
import { type Bounded, bounded, small, whole } from "./numbers.ts";
import { deeper, type Scope, type Type } from "./scope.ts";
import { template } from "./syntax.ts";
import { place, read } from "./values.ts";

const STORED = 2 ** 200;
const EDGES = [10n ** 9n + 7n, 2n ** 53n + 1n, 10n ** 18n, 2n ** 63n - 1n, 2n ** 63n, 2n ** 64n, 2n ** 127n - 1n];

export const BIG: Type = {
  id: "bigint",
  annotation: "bigint",
  inferred: true,
  create(scope) {
    const { code, bound } = big(scope);
    return bound <= STORED ? code : reduced(scope, code).code;
  },
  show: (of) => template([of]),
};

function reduced({ dice }: Scope, code: string): Bounded {
  const bits = dice.pick([8, 32, 64, 64, 128, 190]);
  const modulus = dice.pick([998244353n, 10n ** 40n, ...EDGES]);
  return dice.pick([
    { code: `(${code} % ${modulus}n)`, bound: Number(modulus) },
    { code: `(${code} & ((1n << ${bits}n) - 1n))`, bound: 2 ** bits },
    { code: `BigInt.${dice.pick(["asIntN", "asUintN"])}(${bits}, ${code})`, bound: 2 ** bits },
  ]);
}

export function big(scope: Scope): Bounded {
  const { dice } = scope;
  const inner = deeper(scope);
  const leaves: Option<Bounded>[] = [
    ...often(5, () => bounded(read(scope, BIG), STORED)),
    () => bounded(`${dice.between(0, 12)}n`, 12),
    () => bounded(`(${dice.pick(["", "-"])}${dice.pick(EDGES)}n)`, 2 ** 127),
    () => bounded(`BigInt(${token(scope, "whole")})`, 2 ** 53),
    () => bounded(`BigInt(${whole(inner).code})`, 2 ** 53),
  ];
  if (scope.depth <= 0 || dice.chance(0.2)) return dice.choose(leaves);
  const a = big(inner);
  const b = big(inner);
  const either = a.bound + b.bound;
  const update = (target?: string) => target && dice.pick([`(${target}++)`, `(${target} -= 5n)`, `(${target} /= 3n)`]);
  return dice.choose([
    ...often(3, () => bounded(`(${a.code} ${dice.pick(["+", "-"])} ${b.code})`, either)),
    ...often(3, () => bounded(`(${a.code} * ${b.code})`, a.bound * b.bound)),
    ...often(2, () => bounded(`(${a.code} ${dice.pick(["/", "%"])} (${b.code} - 1n || 7n))`, a.bound)),
    () => bounded(`(${a.code} ${dice.pick(["&", "|", "^"])} ${b.code})`, 2 * either),
    () => bounded(`(${a.code} ${dice.pick(["<<", ">>"])} BigInt(${small(inner, 97)}))`, a.bound * 2 ** 97),
    () => bounded(`(${a.code} ** 3n)`, a.bound ** 3),
    () => bounded(`(${dice.pick(["-", "~"])}${a.code})`, a.bound + 1),
    () => reduced(scope, a.code),
    () => bounded(update(place(inner, BIG)), STORED),
  ]);
}

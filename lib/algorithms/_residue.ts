/** `x` reduced to the range 0 to `modulus - 1`, whatever its sign. */
export function residue(x: number, modulus: number): number {
  if (x > 0 && x < modulus) return x;
  const rest = x % modulus;
  // Adding zero turns -0 into 0.
  return rest + (rest < 0 ? modulus : 0);
}

/** `x` reduced to the range 0 to `modulus - 1`, whatever its sign. */
export function residue(x: number, modulus: number): number {
  // Adding zero turns -0 into 0.
  const rest = x >= 0 && x < modulus ? x + 0 : x % modulus;
  return rest + (rest < 0 ? modulus : 0);
}

/** The compiler's messages that say little to someone who knows only TypeScript, and what to add to each. */
const HINTS: [RegExp, string][] = [
  [/Closures/, "a function cannot use the variables of the function around it; pass them in, or use a class"],
  [/Iterators/, "write a counting loop in place of for…of"],
  [/^Type expected/, "every function needs its parameter and return types written out"],
  [/^Identifier expected/, "there is no destructuring"],
  [/'<object>'|Interface hidden classes/, "an object needs a class"],
  [/^Conversion from type 'f64' to 'i32'/, "write toInt(value), or declare the variable as a float"],
  [/'(i32|f64|bool)' is not assignable to type 'String'/, "put the value in a template string"],
  [/^Expression expected/, "await, ??, ?. and labels are among what is missing"],
];

/** A message of the compiler's, without its library's paths and with any advice. */
export function withHint(message: string): string {
  const plain = message.replace(/~lib\/\w+\//g, "");
  const hint = HINTS.find(([pattern]) => pattern.test(plain))?.[1];
  return hint ? `${plain.replace(/\.$/, "")} (${hint})` : plain;
}

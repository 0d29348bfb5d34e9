/**
 * Routes every call of a method of the compiler through `around`, which may `proceed` with the real one.
 * AssemblyScript's own extension points come before types are known or after they are gone, and its version is pinned.
 */
export function hook<Self, Arguments extends unknown[], Result>(
  owner: { prototype: Self },
  method: string,
  around: (self: Self, proceed: () => Result, ...all: Arguments) => Result,
): void {
  const methods = owner.prototype as Record<string, (this: Self, ...all: Arguments) => Result>;
  const original = methods[method];
  if (!original) throw new Error(`AssemblyScript has changed: it has no method ${method}`);
  methods[method] = function (...all): Result {
    return around(this, () => original.apply(this, all), ...all);
  };
}

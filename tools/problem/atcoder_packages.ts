/** The npm packages that AtCoder has installed for Node and Bun, and their versions. */
export const ATCODER_PACKAGES: Readonly<Record<string, string>> = {
  "ac-library-js": "0.1.1",
  "data-structure-typed": "2.0.4",
  immutable: "5.1.3",
  lodash: "4.17.21",
  mathjs: "14.7.0",
  tstl: "3.0.0",
};

/** The same, as an import map. */
export const ATCODER_IMPORTS: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(ATCODER_PACKAGES).map(([name, version]) => [name, `npm:${name}@${version}`]),
);

/** Whether a bare specifier such as `tstl` or `ac-library-js/dsu` names one of them. */
export function isAtCoderPackage(specifier: string): boolean {
  return Object.hasOwn(ATCODER_PACKAGES, specifier.split("/")[0]);
}

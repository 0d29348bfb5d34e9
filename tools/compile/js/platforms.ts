/** What each runtime that a bundle is made for can run. */

/** A place where JavaScript runs. */
export interface Platform {
  /** What messages call it. */
  runtime: string;
  /** The oldest engines, as esbuild names them. Newer syntax is rewritten. */
  syntax: string[];
  /** The major version of Node whose built-ins it has. */
  node: number;
  hasDeno: boolean;
  /** Whether the file must survive a judge that is careless with encodings. */
  ascii: boolean;
  /** Whether it may run on Windows. */
  windows?: boolean;
  /** Whether a program gets no more than Node's own stack. */
  smallStack?: boolean;
  /** Whether AtCoder's packages are installed there. */
  hasPackages?: boolean;
}

/** The platforms by name. */
export const PLATFORMS = {
  node: { runtime: "Node 20", syntax: ["node18"], node: 20, hasDeno: false, ascii: false, smallStack: true },
  deno: { runtime: "Deno 2.4.5", syntax: ["node22"], node: 24, hasDeno: true, ascii: false },
  atcoder: {
    runtime: "AtCoder's Node 22.19",
    syntax: ["node22.19"],
    node: 22,
    hasDeno: false,
    ascii: false,
    hasPackages: true,
  },
  codeforces: {
    runtime: "Codeforces' Node 15.8.0",
    syntax: ["node15.8"],
    node: 15,
    hasDeno: false,
    ascii: true,
    windows: true,
    smallStack: true,
  },
  browser: { runtime: "a browser", syntax: ["es2022"], node: Infinity, hasDeno: false, ascii: true },
} satisfies Record<string, Platform>;

/** Built-in modules, by the first version of Node that has them. */
const MODULES: Record<string, number> = {
  "stream/web": 16,
  "stream/consumers": 16,
  "readline/promises": 17,
  test: 18,
  "inspector/promises": 19,
  sqlite: 22,
};

/** Whether a platform is without one of Node's built-in modules. */
export function lacksModule(platform: Platform, name: string): boolean {
  return platform === PLATFORMS.browser || MODULES[name] > platform.node;
}

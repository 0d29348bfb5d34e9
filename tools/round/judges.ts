/** What the address of a problem's statement says about its judge. */
import type { TargetName } from "../bundle/targets.ts";

/** With the mirrors that Competitive Companion knows. */
const CODEFORCES_HOST = /(^|\.)(codeforces\.(com|ml|net|es)|codeforc\.es)$/;
const CODEFORCES_PATH =
  /\/(?:contest|gym)\/(\d+)\/problem\/(\w+)$|^\/problemsets?(?:\/acmsguru)?\/(?:problem|gymProblem)\/(\d+)\/(\w+)$/;

/** A problem on the web. */
export interface Page {
  /** The same for every address of the problem. Absent if this one may stand for several, as a contest's does. */
  id?: string;
  /** The address to submit from: on the judge's main host, and in no particular language. */
  url: string;
  target?: TargetName;
  /** The judge's form, where the statement has none. */
  form?: string;
  /** Whether the cph-submit extension can fill in the form. */
  isServed?: boolean;
}

/** The problem at `address`, if that is a web address. `letter` tells which is meant of a whole contest's page. */
export function pageAt(address: string, letter?: string): Page | undefined {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const path = url.pathname.replace(/\/$/, "");
  if (CODEFORCES_HOST.test(url.hostname)) {
    const own = letter ? path.replace(/(\/(?:contest|gym)\/\d+)(\/problems)?$/, `$1/problem/${letter}`) : path;
    const [contest, index] = CODEFORCES_PATH.exec(own)?.slice(1).filter(Boolean) ?? [];
    return {
      id: index && `codeforces ${contest}/${index.toUpperCase()}`,
      url: `https://codeforces.com${own}`,
      target: "codeforces",
      isServed: index !== undefined,
    };
  }
  if (/(^|\.)atcoder\.jp$/.test(url.hostname)) {
    const [, contest, task] = /^(\/contests\/[\w-]+)\/tasks\/([\w-]+)$/.exec(path) ?? [];
    const form = task && `https://atcoder.jp${contest}/submit?taskScreenName=${task}`;
    return { id: task && `atcoder ${task}`, url: `https://atcoder.jp${path}`, target: "atcoder", form };
  }
  if (/^(www\.)?cses\.fi$/.test(url.hostname) && path.includes("/task/")) {
    return { id: `cses ${path.replace("/problemset/task/", "")}`, url: `https://cses.fi${path}`, isServed: true };
  }
  for (const key of ["lang", "locale"]) if (url.searchParams.has(key)) url.searchParams.delete(key);
  return { url: url.href };
}

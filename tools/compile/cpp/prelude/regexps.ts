/** Matches of regular expressions. */
import type { Native } from "./native.ts";

declare const native: Native;

type Match = (string | undefined)[];

function groupsOf(pattern: RegExp): Match {
  const groups = Array.from({ length: native.groupCount(pattern) }, (_, i) => native.group(pattern, i));
  return native.withDetails(groups, pattern);
}

/** `match.groups`. */
export function namedGroups(match: Match): Record<string, string | undefined> | undefined {
  const entries = match.map((text, i) => [native.groupName(match, i), text] as const).filter(([name]) => name);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Where to search after the last match, which may have been empty. */
function afterMatch(pattern: RegExp): number {
  return Math.max(native.matchEnd(pattern), native.matchStart(pattern) + 1);
}

export function exec(pattern: RegExp, text: string): Match | null {
  return pattern.test(text) ? groupsOf(pattern) : null;
}

export function matchAll(text: string, pattern: RegExp): IterableIterator<Match> {
  const matches: Match[] = [];
  for (let at = 0; native.search(pattern, text, at); at = afterMatch(pattern)) matches.push(groupsOf(pattern));
  return matches.values();
}

export function match(text: string, pattern: RegExp): Match | null {
  if (!native.isGlobal(pattern)) return exec(pattern, text);
  const found: Match = [];
  for (let at = 0; native.search(pattern, text, at); at = afterMatch(pattern)) found.push(native.group(pattern, 0));
  pattern.lastIndex = 0;
  return found.length > 0 ? found : null;
}

export function search(text: string, pattern: RegExp): number {
  return native.search(pattern, text, 0) ? native.matchStart(pattern) : -1;
}

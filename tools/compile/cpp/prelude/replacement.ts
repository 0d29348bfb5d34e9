/** What `replace` puts in the place of a match. */
import type { Any, Native } from "./native.ts";

declare const native: Native;

/** `replace` and `replaceAll` with a string as the pattern. */
export function replaceText(text: string, wanted: string, replacement: Any, isGlobal: boolean): string {
  const template = typeof replacement === "function" ? replacement : `${replacement}`;
  let result = "";
  let done = 0;
  for (let at = native.indexOf(text, wanted, 0); at >= 0;) {
    result += native.part(text, done, at);
    if (typeof template === "function") result += `${template(wanted, at, text)}`;
    else result += hasReferences(template) ? substituted(template, text, at, [wanted], undefined) : template;
    done = at + wanted.length;
    at = isGlobal && at < text.length ? native.indexOf(text, wanted, native.max(done, at + 1)) : -1;
  }
  return result + native.part(text, done, text.length);
}

export function hasReferences(template: string): boolean {
  return native.indexOf(template, "$", 0) >= 0;
}

function digitAt(text: string, index: number): number {
  const digit = index < text.length ? native.codeAt(text, index) - 48 : -1;
  return digit <= 9 ? digit : -1;
}

/** GetSubstitution: fills in `$1`, `$&` and the like, for a match at `start`. `groups` begins with the whole match. */
export function substituted(template: string, text: string, start: number, groups: Any[], named: Any): string {
  const whole = native.present(native.item(groups, 0));
  let result = "";
  let done = 0;
  for (let at = native.indexOf(template, "$", 0); at >= 0; at = native.indexOf(template, "$", done)) {
    result += native.part(template, done, at);
    done = at + 2;
    const sign = native.sliceText(template, at + 1, done);
    let group = digitAt(template, at + 1);
    if (group >= 0 && digitAt(template, done) >= 0 && group * 10 + digitAt(template, done) < groups.length) {
      group = group * 10 + digitAt(template, done++);
    }
    const nameEnd = named !== undefined && sign === "<" ? native.indexOf(template, ">", done) : -1;
    if (sign === "$") result += "$";
    else if (sign === "&") result += whole;
    else if (sign === "`") result += native.part(text, 0, start);
    else if (sign === "'") result += native.part(text, start + whole.length, text.length);
    else if (group > 0 && group < groups.length) result += native.item(groups, group) ?? "";
    else if (named !== undefined && nameEnd >= 0) {
      result += named[native.part(template, done, nameEnd)] ?? "";
      done = nameEnd + 1;
    } else {
      result += "$";
      done = at + 1;
    }
  }
  return result + native.part(template, done, template.length);
}

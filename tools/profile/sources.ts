/** What the source says of a line: its text, and the function that it is in. */
import { join } from "@std/path";
import ts from "typescript";
import { isWithin, shown } from "../base/places.ts";
import { readText } from "../base/text.ts";
import { LIBRARY, moduleLabel } from "../compile/modules.ts";
import type { Site } from "./sample.ts";

/** A named function, from its first line to its last. A callback without a name is part of the function around it. */
export interface Routine extends Site {
  name: string;
  lastLine: number;
}

function nameOf(node: ts.Node): string | undefined {
  if (!ts.isFunctionLike(node) || !("body" in node && node.body)) return undefined;
  const holder = ts.isArrowFunction(node) || ts.isFunctionExpression(node) ? node.parent : node;
  const isHeld = ts.isVariableDeclaration(holder) || ts.isPropertyAssignment(holder) ||
    ts.isPropertyDeclaration(holder);
  const own = ts.isConstructorDeclaration(node) ? "constructor" : (isHeld ? holder.name : node.name)?.getText();
  return own && ts.isClassLike(holder.parent) && holder.parent.name ? `${holder.parent.name.text}.${own}` : own;
}

/** The routines of a file, each before those inside it. The first is the file's top level. */
function routinesIn(path: string, text: string): Routine[] {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const lineAt = (offset: number): number => file.getLineAndCharacterOfPosition(offset).line + 1;
  const routines: Routine[] = [{ name: "(top level)", path, line: 1, lastLine: Infinity }];
  const visit = (node: ts.Node): void => {
    const name = nameOf(node);
    if (name) routines.push({ name, path, line: lineAt(node.getStart()), lastLine: lineAt(node.end) });
    node.forEachChild(visit);
  };
  visit(file);
  return routines;
}

/** Whether a file is of Podium's library. The solvers that come with Podium are not. */
export function isLibrary(path: string): boolean {
  return isWithin(LIBRARY, path) && !isWithin(join(LIBRARY, "problems"), path);
}

/** A site as `solver.ts:41`. */
export function siteText({ path, line }: Site): string {
  return `${isWithin(LIBRARY, path) ? moduleLabel(path, path) : shown(path)}:${line}`;
}

/** The files of a profile, each read once. */
export class Sources {
  readonly #files = new Map<string, { lines: string[]; routines: Routine[] }>();

  textAt({ path, line }: Site): string {
    return this.#file(path).lines[line - 1]?.trim() ?? "";
  }

  routineAt({ path, line }: Site): Routine {
    return this.#file(path).routines.findLast((routine) => routine.line <= line && line <= routine.lastLine)!;
  }

  #file(path: string): { lines: string[]; routines: Routine[] } {
    if (!this.#files.has(path)) {
      const text = readText(path);
      this.#files.set(path, { lines: text.split("\n"), routines: routinesIn(path, text) });
    }
    return this.#files.get(path)!;
  }
}

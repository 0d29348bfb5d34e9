import { UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";
import { quotedLines } from "../base/words.ts";

const MOST_SHOWN = 8;

/** Why a program cannot be built or must not be submitted. */
export class Refusal extends UsageError {
  constructor(message: string) {
    super(message, 1);
  }
}

/** What is wrong with one line of a module. */
export interface Diagnostic {
  module: { path: string; text: string };
  /** Counted from 1. */
  line: number;
  message: string;
}

/** A refusal that gives each place with its file, line and text, and then any advice. */
export function refusalFor(diagnostics: Diagnostic[], ...advice: string[]): Refusal {
  const places = new Set(diagnostics.map(({ module, line, message }) => {
    const quote = (module.text.split("\n")[line - 1] ?? "").trim();
    return `${shown(module.path)}:${line}: ${message}${quotedLines([quote])}`;
  }));
  const rest = places.size > MOST_SHOWN ? [`and ${places.size - MOST_SHOWN} more`] : [];
  return new Refusal([...[...places].slice(0, MOST_SHOWN), ...rest, ...advice].join("\n"));
}

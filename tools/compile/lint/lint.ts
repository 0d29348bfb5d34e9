/** Finds the mistakes that samples seldom show: overflow, and type errors that throw. It needs no annotations. */
import type ts from "typescript";
import { Flows } from "./flows.ts";
import { findingFor, instrument } from "./instrument.ts";
import { Kinds } from "./kinds.ts";
import type { Report } from "./probe.ts";
import { largeProducts } from "./products.ts";
import { type Program, readProgram } from "./program.ts";
import { Ranges } from "./ranges.ts";
import { wideShifts } from "./shifts.ts";
import type { Finding } from "./syntax.ts";
import { typeErrors } from "./type_errors.ts";

/** A problem that wants its answer modulo a large number has the usual large limits. */
const LARGE_LIMITS = { input: 1e9, count: 2e5, compound: Infinity };
const SMALL_COUNT = 1000;
const SILENCER = /(\/\/|\/\*) *podium: ignore\b/;

/** What may be wrong with one line. */
export interface Warning {
  path: string;
  /** Counted from 1. */
  line: number;
  /** Tells it from a warning of other code on that line. */
  offset: number;
  message: string;
}

/** The checks of one program. */
export class Lint {
  readonly #program: Program;
  readonly #sites: ts.Node[] = [];

  constructor(entry: string) {
    this.#program = readProgram(entry);
  }

  /** What the source alone shows. `largestInput` is the largest number in the samples. */
  ofSource(largestInput: number): Warning[] {
    const { checker } = this.#program;
    const flows = new Flows(this.#program);
    const kinds = new Kinds(flows, checker);
    const large = new Ranges(flows, LARGE_LIMITS);
    const evident = new Ranges(flows, { input: largestInput, count: SMALL_COUNT, compound: 0 }, large);
    const findings = [
      ...typeErrors({ flows, kinds, checker }),
      ...largeProducts(flows, kinds, large, evident),
      ...wideShifts(flows, kinds, large),
    ];
    return this.#warnings(findings.filter(({ node }) => !flows.isUnused(node)));
  }

  /** The text of each module, by its path, rewritten to run after `probe.ts`. None if there is nothing to watch. */
  instrumented(): Map<string, string> {
    const texts = new Map(this.#program.files.entries().map(([path, file]) => [path, instrument(file, this.#sites)]));
    return this.#sites.length > 0 ? texts : new Map();
  }

  /** What a run of those modules showed, on the input that is called `name`. */
  ofRun(reports: Report[], name: string): Warning[] {
    return this.#warnings(reports.flatMap((report) => findingFor(this.#sites[report.site], report, name) ?? []));
  }

  #warnings(findings: Finding[]): Warning[] {
    return findings.flatMap(({ node, message }) => {
      const file = node.getSourceFile();
      const [first, last] = [node.getStart(), node.end].map((offset) =>
        file.getLineAndCharacterOfPosition(offset).line
      );
      const lines = file.text.split("\n");
      const above = /^\s*\/[/*]/.test(lines[first - 1] ?? "") ? first - 1 : first;
      if (lines.slice(above, last + 1).some((line) => SILENCER.test(line))) return [];
      const [path] = this.#program.files.entries().find(([, other]) => other === file)!;
      return { path, line: first + 1, offset: node.getStart(), message };
    });
  }
}

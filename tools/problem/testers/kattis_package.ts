/** What the YAML files of a Kattis package say about judging, in the formats `legacy` and `2025-09`. */
import { basename, dirname, join } from "@std/path";
import { FAILSAFE_SCHEMA, loadAll, YAMLException } from "js-yaml";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { isWithin, shown, upFrom } from "../../base/places.ts";
import { readText } from "../../base/text.ts";
import { inputsUnder } from "../paths.ts";
import { badField } from "../schema.ts";
import type { Comparison } from "./expected.ts";

/** Every scalar is read as text, so that an argument such as `1e-6` is passed on as it was written. */
type Yaml = Record<string, unknown>;

const GROUP_FILES = ["test_group.yaml", "testdata.yaml"];
const SECRET_MAX_SCORE = "100";

function readYaml(path: string): Yaml {
  if (kindOf(path) !== "file") return {};
  try {
    return Object(loadAll(readText(path), { schema: FAILSAFE_SCHEMA })[0] || {});
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new UsageError(`${shown(path)}:${(error.mark?.line ?? 0) + 1}: not valid YAML: ${error.reason}`);
  }
}

/** A list of words, or words with blanks between them. The legacy format may wrap them as `flags`. */
function wordsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.map(String);
  if (typeof value === "string") return value.match(/\S+/g) ?? [];
  return value ? wordsIn((value as Yaml).flags) : [];
}

/** How one case is judged. */
export interface CaseSettings {
  /** For the output validator. */
  flags: string[];
  /** The score of an accepted answer, unless the validator gives another. */
  maxScore: number;
  /** What the case gives a solver besides stdin, which Podium cannot. */
  unsupported?: string;
}

/** The package in a folder. One without YAML files has the format's defaults. */
export class KattisPackage {
  readonly file: string;
  readonly #problem: Yaml;
  readonly #groups = new Map<string, Yaml>();
  readonly #sizes = new Map<string, number>();

  constructor(readonly folder: string) {
    this.file = join(folder, "problem.yaml");
    this.#problem = readYaml(this.file);
  }

  /** Whether the problem is of a type, or has a way of validation, such as `interactive`. */
  is(type: string): boolean {
    return [...wordsIn(this.#problem.type), ...wordsIn(this.#problem.validation)].includes(type);
  }

  /** Whether it brings an output validator of its own. */
  get hasValidator(): boolean {
    return this.is("custom") || kindOf(join(this.folder, "output_validator")) === "folder";
  }

  /** The limits that it states. */
  get limits(): { seconds?: number; megabytes?: number } {
    const stated = Object.entries({ seconds: "time_limit", megabytes: "memory" }).flatMap(([name, key]) => {
      const text = Object(this.#problem.limits)[key];
      if (text && !(Number(text) > 0)) throw badField(this.file, `limits.${key}`, text, "a number above 0");
      return text ? [[name, Number(text)]] : [];
    });
    return Object.fromEntries(stated);
  }

  /** The settings of the case in the file `path`. One that lies elsewhere, or nowhere, is judged as the secret data. */
  settingsOf(path: string | undefined): CaseSettings {
    const data = join(this.folder, "data");
    const isOwn = path !== undefined && isWithin(data, path);
    const folders = [...upFrom(isOwn ? dirname(path) : join(data, "secret"))].filter((up) => isWithin(data, up));
    const stem = isOwn ? path.replace(/\.in$/, "") : undefined;
    const layers = [stem ? readYaml(`${stem}.yaml`) : {}, ...folders.map((folder) => this.#group(folder))];
    const inherited = (...keys: string[]): string[] =>
      wordsIn(layers.flatMap((layer) => keys.map((key) => layer[key])).find((value) => value !== undefined));
    const files = stem && kindOf(`${stem}.files`) ? `the files in ${basename(stem)}.files` : undefined;
    return {
      flags: [
        ...wordsIn(this.#problem.validator_flags),
        ...inherited("output_validator_args", "output_validator_flags"),
      ],
      maxScore: isOwn ? this.#maxScore(folders) : 1,
      unsupported: inherited("args").length > 0 ? "command-line arguments" : files,
    };
  }

  #group(folder: string): Yaml {
    if (!this.#groups.has(folder)) {
      this.#groups.set(folder, Object.assign({}, ...GROUP_FILES.map((name) => readYaml(join(folder, name)))));
    }
    return this.#groups.get(folder)!;
  }

  /** A case's part of its group's `max_score`, or 1 where the format gives a single case no maximum. */
  #maxScore(folders: string[]): number {
    const secret = join(this.folder, "data", "secret");
    const isLegacy = /^(legacy|$)/.test(String(this.#problem.problem_format_version ?? ""));
    if (isLegacy || !this.is("scoring") || !folders.includes(secret)) return 1;
    const group = folders.find((folder) => folder === secret || kindOf(join(folder, GROUP_FILES[0])))!;
    const usual = group === secret ? { max_score: SECRET_MAX_SCORE, score_aggregation: "sum" } : {};
    const { max_score: most, score_aggregation: aggregation, static_validation_score: kept } = {
      ...usual,
      ...this.#group(group),
    } as Yaml;
    if (!Number.isFinite(Number(most))) return 1;
    if (aggregation !== "sum") return aggregation === "min" ? Number(most) : 1;
    if (!this.#sizes.has(group)) this.#sizes.set(group, [...inputsUnder(group)].length);
    return (Number(most) - (Number(kept) || 0)) / this.#sizes.get(group)!;
  }
}

/** How the format's default validator compares, given its `flags`. `source` names them in an error. */
export function defaultComparison(flags: string[], source: string): Comparison {
  const comparison: Comparison = { split: "tokens", ignoreCase: true };
  const words = flags.values();
  for (const flag of words) {
    const tolerance = /^float_(absolute_|relative_)?tolerance$/.exec(flag);
    const amount = tolerance ? Number(words.next().value) : NaN;
    if (flag === "case_sensitive") comparison.ignoreCase = false;
    else if (flag === "space_change_sensitive") comparison.split = "tokens and blanks";
    else if (!(amount >= 0)) {
      throw badField(source, "an output validator's argument", flag, "one of the default validator's, with its value");
    } else {
      if (tolerance![1] !== "relative_") comparison.absolute = amount;
      if (tolerance![1] !== "absolute_") comparison.relative = amount;
    }
  }
  return comparison;
}

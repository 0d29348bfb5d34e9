/** What sets each of some runs apart, for runs whose names and comments do not say. */
import { basename } from "@std/path";
import { counted } from "../../base/words.ts";
import type { Run, Store } from "../../store/store.ts";

const MAX_NAMED_FILES = 3;

/** Each flag of a command line with its values, but for those that only label the run. */
function phrasesOf({ command }: Run): string[] {
  const phrases: string[] = [];
  for (const word of command.match(/(?:'[^']*'|\\.|\S)+/g) ?? []) {
    phrases.push(phrases.length === 0 || /^--?[a-z]/.test(word) ? word : `${phrases.pop()} ${word}`);
  }
  return phrases.filter((phrase) => !/^(--name|--comment|-m)\b/.test(phrase));
}

function editsText(before: Map<string, string>, after: Map<string, string>): string | undefined {
  const edited = [...after].filter(([path, hash]) => before.get(path) !== hash).map(([path]) => basename(path));
  if (edited.length === 0) return undefined;
  return `edited ${edited.length > MAX_NAMED_FILES ? counted(edited.length, "file") : edited.join(", ")}`;
}

/** For each run: the flags that not all have, and the files that were edited since the one before it. */
export function distinctions(store: Store, runs: Run[]): string[] {
  const phrases = runs.map(phrasesOf);
  const common = new Set(phrases[0].filter((phrase) => phrases.every((own) => own.includes(phrase))));
  const sources = runs.map((run) => store.sourceHashes(run));
  return runs.map((_, i) => {
    const flags = phrases[i].filter((phrase) => !common.has(phrase)).join(" ");
    if (i === 0 || sources[i].size === 0) return flags;
    const edits = editsText(sources[i - 1], sources[i]);
    const isRepeat = !edits && phrases[i].join(" ") === phrases[i - 1].join(" ");
    return [flags, edits, isRepeat && `the same as #${runs[i - 1].id}`].filter(Boolean).join("; ");
  });
}

/** The flags of Topcoder's tester that only say what to show, save or allow. Any other may change the input. */
const IDLE_FLAG = new RegExp(
  "^-(exec|ex|seed|sd|debug|db|novis|nv|noanimate|na|pause|ps|delay|dl|size|sz|windowPos|wp|screen|sc|printRuntime|pr|" +
    "timeLimit|tl|threads|th|noOutput|no|noSummary|ns|save\\w+|s[ioeavs]|bests|bs)$",
  "i",
);

/** The arguments of a tester's command that decide its inputs, such as `-N 30`. */
export function variantOf(command: string | string[]): string {
  const words = [command].flat();
  const program = Math.max(0, words.findIndex((word) => /\.[a-z]+$/i.test(word)));
  const flags = words.slice(program + 1).join(" ").split(/ (?=-\D)/);
  return flags.filter((flag) => !IDLE_FLAG.test(flag.split(" ")[0])).sort().join(" ");
}

import { join } from "@std/path";
import { PODIUM_ROOT } from "../../../tools/base/places.ts";

/**
 * A tutorial as one shell script. An `sh` block is run as it stands, and a `ts` block whose first line is a comment
 * such as `// change.ts` is written to that file.
 */
export function tutorialScript(name = "marathon.md"): string {
  const page = Deno.readTextFileSync(join(PODIUM_ROOT, "docs", name));
  const steps = Array.from(page.matchAll(/^```(sh|ts)(?: ignore)?\n(.*?)^```/gms), ([, language, text]) => {
    const file = /^\/\/ ([\w./]+\.ts)\n/.exec(text)?.[1];
    return language === "sh" ? text : file ? `cat > ${file} <<'END'\n${text}END\n` : "";
  });
  return `set -ex\n${steps.join("")}`;
}

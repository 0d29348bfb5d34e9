import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "@std/path";
import { PODIUM_ROOT } from "../tools/base/places.ts";
import { Arguments } from "../tools/cli/arguments.ts";
import { COMMANDS, COMMANDS_BY_JOB, loadCommand } from "../tools/cli/dispatch.ts";
import { podium } from "./support/podium.ts";
import { scratch } from "./support/scratch.ts";

const read = (path: string) => Deno.readTextFileSync(join(PODIUM_ROOT, path));
const filesUnder = (folder: string, ending: string) =>
  readdirSync(join(PODIUM_ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(ending)).map((name) => name.replaceAll("\\", "/"));
const prose = (path: string) => read(path).replace(/^```.*?^```/gms, "");
const blocks = (path: string, language: string) =>
  Array.from(read(path).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms")), ([, text]) => text);
const PAGES = ["README.md", ...filesUnder("docs", ".md").map((name) => `docs/${name}`)];

function exportsOf(code: string) {
  const declared = code.matchAll(
    /^export (?:abstract |async )?(?:function\*?|class|const|let|enum|type|interface) (\w+)/gm,
  );
  const listed = code.matchAll(/^export (?:type )?\{([^}]*)\}/gm);
  return [
    ...Array.from(declared, ([, name]) => name),
    ...Array.from(listed).flatMap(([, names]) => names.match(/\w+(?=\s*(,|$))/g) ?? []),
  ];
}

/** The table rows that speak of a file of lib/: those that name it, or else those after the text that does. */
function rowsAbout(file: string) {
  const text = prose("docs/api.md") + prose("docs/library.md");
  const names = [`\`podium/${file}\``, `\`${file.replace(/^algorithms\//, "")}\``];
  const rowsOf = (part: string) => part.split("\n").filter((line) => line.startsWith("|"));
  const naming = rowsOf(text).filter((row) => names.some((name) => row.split("|")[1].includes(name)));
  if (naming.length > 0) return naming.join("\n");
  return text.split(/^## /m).filter((section) => section.includes(names[0])).flatMap(rowsOf).join("\n");
}

describe("the manual", () => {
  it("lists every export under lib/ as public or not", () => {
    const unlisted = filesUnder("lib", ".ts").filter((file) => !/(^|\/)_|^(rules|problems)\//.test(file))
      .flatMap((file) => {
        const [names, rows] = [exportsOf(read(`lib/${file}`)), rowsAbout(file)];
        assert(names.length > 0, `found no export in ${file}`);
        return names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(rows)).map((name) => `${file}: ${name}`);
      });
    assertEquals(unlisted, []);
  });

  it("links only to files and headings that exist", () => {
    const anchorsOf = (path: string) =>
      Array.from(
        prose(path).matchAll(/^#+ (.*)/gm),
        ([, title]) => title.toLowerCase().replace(/[^\w\- ]/g, "").replaceAll(" ", "-"),
      );
    const broken = PAGES.flatMap((page) =>
      Array.from(prose(page).matchAll(/(?:\]\(|^\[\w+\]: |src=")(?!https?:)([^\s)"]+)/gm)).flatMap(([, link]) => {
        const [file, anchor] = link.split("#");
        const path = file ? join(dirname(page), file) : page;
        return existsSync(join(PODIUM_ROOT, path)) && (!anchor || anchorsOf(path).includes(anchor))
          ? []
          : `${page}: ${link}`;
      })
    );
    assertEquals(broken, []);
  });

  it("has every page in the README's table", () => {
    assertEquals(PAGES.slice(1).filter((page) => !read("README.md").includes(`](${page})`)), []);
  });

  it("groups and describes the commands as --help does", async () => {
    const { stdout } = await podium(["--help"]);
    const table = read("docs/commands.md").replace(/\[`(\w+)`\]\(.*?\)/g, "$1").replace(/ +/g, " ");
    for (const [job, commands] of Object.entries(COMMANDS_BY_JOB)) {
      const entries = Object.entries(commands);
      assertStringIncludes(stdout.replace(/\s+/g, " "), `${job}: ${entries.flat().join(" ")}`);
      assertStringIncludes(table, `| ${job} ${entries.map((entry) => `| ${entry.join(" | ")} |`).join("\n| ")}`);
    }
  });

  it("shows only flags that the commands have", async () => {
    const calls = PAGES.flatMap((page) => blocks(page, "sh"))
      .flatMap((script) => [...script.matchAll(/\bpodium (\w+)((?: +(?:"[^"]*"|[^\s|>#&;]+))*)/g)]);
    assert(calls.length > 0);
    for (const [, name, rest] of calls.filter(([, name]) => name !== "deno")) {
      assert(Object.hasOwn(COMMANDS, name), name);
      new Arguments([name, ...rest.match(/"[^"]*"|\S+/g) ?? []], (await loadCommand(name)).flags);
    }
  });

  it("shows in the README the C++ that its TypeScript really becomes", async () => {
    using folder = scratch({ "a.ts": blocks("README.md", "ts")[0] });
    const { stdout } = await podium(["bundle", "a.ts", "--target", "cpp", "--no-check"], { cwd: folder.path });
    const flush = (code: string) => code.replace(/^ +/gm, "");
    assertStringIncludes(flush(stdout), flush(blocks("README.md", "cpp")[0]));
  });
});

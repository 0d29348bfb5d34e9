/** The compilers of other languages, by the ending of a source file. */
import { dirname, join, resolve } from "@std/path";
import { kindOf } from "../base/files.ts";
import { upFrom } from "../base/places.ts";
import { decodeText } from "../base/text.ts";

/** How the files of one language are compiled. */
interface Compiler {
  /** The command that compiles `source`, and writes the files that it read to `listing` in the form of a makefile. */
  command(source: string, binary: string, listing: string): string[];
  /** What starts the result, unless the system can. */
  runtime?: string[];
  /** The folders of the files that come with the compiler. */
  standardFolders?(): string[];
}

/** Where a package keeps the headers that its problems share: in a folder above them, or in `common` there. */
function headerFlags(source: string): string[] {
  const folders = [...upFrom(dirname(source))].flatMap((folder) => [folder, join(folder, "common")]);
  return folders.filter((folder) => kindOf(join(folder, "testlib.h")) || kindOf(join(folder, "atcoder", "all")))
    .map((folder) => `-I${folder}`);
}

function gcc(variable: string, usual: string, language: string, ...flags: string[]): Compiler {
  const words = (): string[] => (Deno.env.get(variable)?.trim() || usual).split(/\s+/);
  return {
    command: (source, binary, listing) => [
      ...words(),
      ...["-O2", "-DONLINE_JUDGE", ...headerFlags(source), "-MD", "-MF", listing, "-o", binary, source, ...flags],
    ],
    standardFolders(): string[] {
      // Without the user's flags and variables, the compiler searches only its own folders.
      const [program, ...args] = words().join(" ").split(" -")[0].split(" ");
      const env = { CPATH: "", C_INCLUDE_PATH: "", CPLUS_INCLUDE_PATH: "" };
      const { stderr } = new Deno.Command(program, { args: [...args, "-E", "-v", "-x", language, "-"], env })
        .outputSync();
      const folders = Array.from(decodeText(stderr).matchAll(/^ (\S.*)$/gm), ([, folder]) => folder);
      return folders.filter((folder) => kindOf(folder) === "folder" && !/^(\.|\/usr\/local\/include)$/.test(folder))
        .map((folder) => resolve(folder));
    },
  };
}

const CPP = gcc("CXX", "g++", "c++", "-std=gnu++20");

export const COMPILERS: Record<string, Compiler | undefined> = {
  ".cpp": CPP,
  ".cc": CPP,
  ".cxx": CPP,
  ".c": gcc("CC", "gcc", "c", "-lm"),
  ".rs": {
    command: (source, binary, listing) => [
      ...["rustc", "-O", "--edition=2021"],
      ...[`--emit=link=${binary},dep-info=${listing}`, source],
    ],
  },
  ".java": {
    command: (...paths) => ["java", join(import.meta.dirname!, "CompileJava.java"), ...paths],
    runtime: ["java", "-jar"],
  },
};

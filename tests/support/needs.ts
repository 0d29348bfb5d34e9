import { delimiter } from "node:path";
import { join } from "@std/path";

const PROGRAMS = {
  "g++": { install: "apt-get install g++" },
  "g++-9": { install: "micromamba create -p DIR -c conda-forge gxx=9.5", variable: "PODIUM_GXX9" },
  "g++-16": { install: "micromamba create -p DIR -c conda-forge gxx=16.2", variable: "PODIUM_GXX16" },
  "clang++": { install: "apt-get install clang" },
  "x86_64-w64-mingw32-g++-posix": { install: "apt-get install g++-mingw-w64-x86-64-posix" },
  wine: { install: "apt-get install wine wine64" },
  addr2line: { install: "apt-get install binutils" },
  chromium: { install: "apt-get install chromium", variable: "PODIUM_CHROMIUM" },
  git: { install: "apt-get install git" },
  javac: { install: "apt-get install default-jdk-headless" },
  node: { install: "install Node.js" },
  npm: { install: "install Node.js" },
  parallel: { install: "apt-get install parallel" },
  perl: { install: "apt-get install perl" },
  python3: { install: "apt-get install python3" },
  script: { install: "apt-get install bsdutils" },
  sshd: { install: "apt-get install openssh-server openssh-client" },
  unzip: { install: "apt-get install unzip" },
  "node-15.8.0": { install: "micromamba create -p DIR -c conda-forge nodejs=15.8.0", variable: "PODIUM_NODE15" },
  "deno-2.4.5": { install: "micromamba create -p DIR -c conda-forge deno=2.4.5", variable: "PODIUM_DENO245" },
  optuna: { install: "micromamba create -p DIR -c conda-forge optuna=4 scipy", variable: "PODIUM_PYTHON" },
};

type Name = keyof typeof PROGRAMS;

/** The path of a system program, if it is installed. */
export function pathOf(name: Name): string | undefined {
  const { variable } = PROGRAMS[name] as { variable?: string };
  const folders = [...(Deno.env.get("PATH") ?? "").split(delimiter), "/usr/sbin"];
  const candidates = [variable && Deno.env.get(variable), ...folders.map((folder) => join(folder, name))];
  return candidates.find((path) => {
    try {
      return path && Deno.statSync(path).isFile;
    } catch {
      return false;
    }
  }) || undefined;
}

/**
 * Wraps a test that needs system programs: `it(...needs(["g++"], "compiles", async () => {}))`.
 * Without one it is skipped, and its name says why. Under CI=true it fails instead.
 */
export function needs(names: Name[], title: string, test: () => void | Promise<void>) {
  const missing = names.find((name) => !pathOf(name));
  if (!missing) return [title, {}, test] as const;
  const { install, variable } = PROGRAMS[missing] as { install: string; variable?: string };
  const reason = `needs ${missing}: ${install}${variable ? `, and set ${variable} to the program` : ""}`;
  if (Deno.env.get("CI") === "true") return [title, {}, () => Promise.reject(new Error(reason))] as const;
  return skipped(title, reason, test);
}

/** Like {@linkcode needs}, for a test of what only Linux can do. */
export function onLinux(title: string, test: () => void | Promise<void>) {
  return Deno.build.os === "linux" ? [title, {}, test] as const : skipped(title, "needs Linux", test);
}

function skipped(title: string, reason: string, test: () => void | Promise<void>) {
  return [`${title} (skipped; ${reason})`, { skip: true, ignore: true }, test] as const;
}

#!/usr/bin/env node
/**
 * The `podium` command of the npm package: starts main.ts with the Deno that was installed beside it. This file runs
 * under Node, so it is plain JavaScript. It never writes into the installation.
 *
 * `podium deno ARGS` runs that Deno itself, for a problem's own tests, say.
 */
import { spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { constants, homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const INSTALLATION = resolve(fileURLToPath(new URL("../..", import.meta.url)));
const PASSED_SIGNALS = process.platform === "win32" ? ["SIGINT"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

/**
 * The package depends on Deno's per-platform packages, which hold the finished program. The `deno` package wraps them
 * in an install script, which npm may skip, and then writes into its own folder at first use.
 */
function denoPath() {
  const { platform, arch } = process;
  const name = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
  try {
    const folder = dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
    return join(folder, platform === "win32" ? "deno.exe" : "deno");
  } catch {
    return "deno";
  }
}

/** The same folder as `cachePath` in tools/base/places.ts. */
function cacheFolder() {
  const { PODIUM_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return resolve(PODIUM_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache"), "podium"));
}

/** Not `fs.cpSync`, which would keep the modes of a read-only installation. */
function copyFolder(from, to) {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isFile()) fs.writeFileSync(target, fs.readFileSync(source));
    else if (entry.isDirectory() && entry.name !== "node_modules") copyFolder(source, target);
  }
}

/** Deno refuses TypeScript under node_modules, so an installation there runs from a copy in the cache. */
function sourceFolder() {
  if (!INSTALLATION.split(/[\\/]/).includes("node_modules")) return INSTALLATION;
  const manifest = join(INSTALLATION, "package.json");
  // Two installs from git may share a version, but not a file.
  const { ino, ctimeNs } = fs.statSync(manifest, { bigint: true });
  const { version } = JSON.parse(fs.readFileSync(manifest, "utf8"));
  const copy = join(cacheFolder(), "installed", `${version}-${ino.toString(36)}-${ctimeNs.toString(36)}`);
  if (fs.existsSync(join(copy, "main.ts"))) {
    // Marks it as used, like `cacheEntry` in tools/base/cache.ts. A read-only cache evicts nothing either.
    fs.utimes(copy, new Date(), new Date(), () => {});
    return copy;
  }
  if (process.stderr.isTTY) {
    console.error("Setting up Podium. At first it fetches its libraries, so it needs a network.");
  }
  const draft = join(dirname(copy), `.${basename(copy)}-${process.pid}`);
  try {
    copyFolder(INSTALLATION, draft);
    fs.renameSync(draft, copy);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft, { recursive: true });
    // Another podium may have made the copy meanwhile.
    if (fs.existsSync(join(copy, "main.ts"))) return copy;
    fail(`${copy}: cannot be written (${error.code}); set PODIUM_CACHE to another folder`);
  }
  // All at once, so that no command waits for a download during a contest. If this fails, each fetches what it needs.
  spawnSync(denoPath(), ["install", "--frozen"], { cwd: copy, stdio: "ignore" });
  return copy;
}

function denoArguments(args) {
  if (args[0] === "deno") return args.slice(1);
  const root = sourceFolder();
  return ["run", "-A", "--quiet", "--config", join(root, "deno.json"), join(root, "main.ts"), ...args];
}

const child = spawn(denoPath(), denoArguments(process.argv.slice(2)), {
  stdio: "inherit",
  env: { ...process.env, DENO_NO_UPDATE_CHECK: "1", PODIUM_LAUNCHED: "yes" },
});
// On Windows the console has told the child already, and `kill` would end it on the spot.
for (const signal of PASSED_SIGNALS) process.on(signal, () => process.platform === "win32" || child.kill(signal));
child.on("error", (error) => {
  fail(`cannot start Deno (${error.code}); install Podium again without --omit=optional, or put deno on the PATH`);
});
child.on("exit", (code, signal) => {
  // At exit Node restores the terminal's modes, and aborts if the terminal has closed. It skips closed descriptors.
  if (process.platform !== "win32") [0, 1, 2].forEach((descriptor) => fs.closeSync(descriptor));
  if (!signal) process.exit(code);
  // A shell stops a loop only if the command died of the signal; an exit code is the fallback.
  process.exitCode = 128 + constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});

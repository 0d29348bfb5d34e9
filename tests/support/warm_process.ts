/** Processes that run one command line after another, since most commands take less time than loading their code. */
import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, truncateSync } from "node:fs";
import { join } from "@std/path";
import { PODIUM_ROOT } from "../../tools/base/places.ts";
import type { Request } from "./command_loop.ts";
import { scratchStamps } from "./scratch.ts";

/** The oldest first, since it has loaded the most. */
const processes: WarmProcess[] = [];
addEventListener("unload", () => processes.forEach((one) => one.end()));

class WarmProcess {
  readonly #outputs = [1, 2].map(() => Deno.makeTempFileSync({ prefix: "podium-test-" }));
  readonly #child;
  #stamps = new Map<string, string>();
  #isBusy = false;

  constructor() {
    const descriptors = this.#outputs.map((path) => openSync(path, "a"));
    const script = join(import.meta.dirname!, "command_loop.ts");
    this.#child = spawn(Deno.execPath(), ["run", "-A", "--config", join(PODIUM_ROOT, "deno.json"), script], {
      env: { ...Deno.env.toObject(), NO_COLOR: "1" },
      stdio: ["ignore", ...descriptors, "ipc"],
    });
    descriptors.forEach((descriptor) => closeSync(descriptor));
  }

  /** Podium keeps the problems that it has loaded, so a process must not see a folder again once that has changed. */
  canServe(stamps: Map<string, string>) {
    return !this.#isBusy && this.#child.connected &&
      stamps.entries().every(([folder, stamp]) => (this.#stamps.get(folder) ?? stamp) === stamp);
  }

  async run(request: Request) {
    this.#isBusy = true;
    const code = await new Promise<number>((resolve) => {
      this.#child.removeAllListeners("exit").once("exit", resolve).once("message", resolve).send(request);
    });
    this.#stamps = scratchStamps();
    const [stdout, stderr] = this.#outputs.map((path) => readFileSync(path, "utf8"));
    this.#outputs.forEach((path) => truncateSync(path));
    this.#isBusy = false;
    return { code, stdout, stderr };
  }

  end() {
    if (this.#child.connected) this.#child.disconnect();
    this.#outputs.forEach((path) => Deno.removeSync(path));
  }
}

/** Runs a command line in a process that is idle, or else in a new one. */
export function runWarm(request: Request) {
  const stamps = scratchStamps();
  if (!processes.some((one) => one.canServe(stamps))) processes.push(new WarmProcess());
  return processes.find((one) => one.canServe(stamps))!.run(request);
}

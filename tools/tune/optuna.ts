import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { join } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { cachePath } from "../base/places.ts";
import { shellWord } from "../base/shell.ts";
import type { Dimension } from "./space.ts";

const ON_WINDOWS = Deno.build.os === "windows";
const SYSTEM_PYTHON = ON_WINDOWS ? "python" : "python3";

/** One set of parameters that was tried. Trial 0 is the defaults. */
export interface Trial {
  number: number;
  parameters: Record<string, number>;
  /** The mean gain on the defaults. */
  gain: number;
  /** Whether it ran on every case, rather than being dropped. */
  whole: boolean;
}

/** The methods of `Session` in study.py, each with its arguments and its reply. */
interface Methods {
  open: [{ file: string; name: string; space: Dimension[]; defaults: Record<string, number>; gains: number[] }, number];
  trials: [object, Trial[]];
  ask: [object, Pick<Trial, "number" | "parameters">];
  report: [{ step: number; gain: number }, boolean];
  tell: [Pick<Trial, "gain" | "whole">, null];
}

/** Optuna ended in the middle of a study. Its finished trials are safe. */
export class OptunaFailure extends UsageError {}

/** Optuna cannot read its file of trials. The message is its reason. */
export class DamagedTrials extends UsageError {}

/** A running Optuna. */
export interface Optuna extends AsyncDisposable {
  call<Name extends keyof Methods>(method: Name, values: Methods[Name][0]): Promise<Methods[Name][1]>;
}

/** The Python that {@linkcode installCommand} makes. */
function ownPython(): string {
  return ON_WINDOWS ? join(cachePath("optuna"), "Scripts", "python.exe") : join(cachePath("optuna"), "bin", "python");
}

function installCommand(): string {
  const install = `${shellWord(ownPython())} -m pip install "optuna>=4,<6" scipy`;
  return `${SYSTEM_PYTHON} -m venv ${shellWord(cachePath("optuna"))} && ${install}`;
}

/** Starts Optuna in the Python of `PODIUM_PYTHON`, or else of the install command, or else of the system. */
export async function startOptuna(): Promise<Optuna> {
  const chosen = Deno.env.get("PODIUM_PYTHON");
  const python = chosen || (kindOf(ownPython()) ? ownPython() : SYSTEM_PYTHON);
  // Detached, so that Ctrl-C does not cut it off in the middle of a write. It ends when its stdin does.
  const child = spawn(python, ["-B", fileURLToPath(new URL("study.py", import.meta.url))], {
    detached: !ON_WINDOWS,
    // Its numerical libraries would otherwise take cores from the solver.
    env: { ...Deno.env.toObject(), OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
  });
  let stderr = "";
  let ending = "";
  child.stderr.on("data", (chunk) => stderr = (stderr + chunk).slice(-4096));
  child.stdin.on("error", () => {});
  const ended = new Promise<{ value?: string }>((resolve) => {
    child.on("close", (code, signal) => (ending = signal ? `killed by ${signal}` : `exit code ${code}`, resolve({})));
    child.on("error", () => (stderr = "no such program", resolve({})));
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function reply(): Promise<{ value?: never; missing?: string; damaged?: string } | undefined> {
    const { value } = await Promise.race([lines.next(), ended]);
    return value ? JSON.parse(value) : void await ended;
  }
  const reason = (): string =>
    stderr.trim().split("\n").findLast((line) => /error/i.test(line)) ?? (stderr.trim() || ending);

  const greeting = await reply();
  if (!greeting || greeting.missing) {
    const then = chosen ? "Unset PODIUM_PYTHON and install" : "Install";
    throw new UsageError(
      `tune needs Optuna and SciPy (${python}: ${
        greeting?.missing ?? reason()
      }). ${then} them with:\n  ${installCommand()}`,
    );
  }
  return {
    async call(method, values): Promise<never> {
      child.stdin.write(JSON.stringify([method, values]) + "\n");
      const answer = await reply();
      if (!answer) throw new OptunaFailure(`Optuna stopped: ${reason()}`, 1);
      if (answer.damaged) throw new DamagedTrials(answer.damaged, 1);
      return answer.value!;
    },
    async [Symbol.asyncDispose](): Promise<void> {
      child.stdin.end();
      await ended;
    },
  };
}

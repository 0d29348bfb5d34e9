/** What two runs were given differently, which may explain a difference of scores better than their code does. */
import type { Plan } from "../store/plan.ts";

/** A setting, as a flag names it, with its value in each run. Null if it was not given. */
export interface Difference {
  name: string;
  a: string | null;
  b: string | null;
}

const OWN_SETTINGS = ["TIME", "WORK", "SEED"];

function settingsOf({ launch, limits, environment, flags }: Plan): Record<string, string | undefined> {
  const variables = Object.entries(environment).filter(([name, value]) => name.startsWith("PODIUM_") && value !== "")
    .map(([variable, value]) => {
      const name = variable.slice("PODIUM_".length);
      return [`--${OWN_SETTINGS.includes(name) ? "" : "param "}${name.toLowerCase()}`, `${Number(value)}`];
    });
  return {
    "--solver": flags.solver?.[0] === "default" ? undefined : flags.solver?.[0],
    "--run": flags.run?.[0],
    "--build": flags.build?.[0],
    "--engine": launch.kind === "command" ? undefined : launch.kind,
    "--checked": flags.checked && "yes",
    ...Object.fromEntries(variables),
    ...environment.PODIUM_SEED === "1" && { "--seed": undefined },
    // Under `--work` the default limit only follows from the work.
    "--time-limit": environment.PODIUM_WORK ? flags["time-limit"]?.[0] : `${limits.seconds}`,
    "--memory-limit": `${limits.megabytes}`,
    "--output-limit": `${limits.outputMegabytes}`,
  };
}

/** The settings in which two runs differ. Imported scores have no plan, and so none. */
export function differencesOf(planA: Plan | undefined, planB: Plan | undefined): Difference[] {
  if (!planA || !planB) return [];
  const [a, b] = [settingsOf(planA), settingsOf(planB)];
  return Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name])
    .map((name) => ({ name, a: a[name] ?? null, b: b[name] ?? null }));
}

/** `process.env`. */
import type { Native } from "./native.ts";

declare const native: Native;

export const env: Record<string, string> = readEnvironment();

function readEnvironment(): Record<string, string> {
  const variables = {};
  for (const name of native.environmentNames()) native.setOwn(variables, name, native.environment(name));
  return variables;
}

import type { Flag } from "../arguments.ts";

/** The flags that filter and group cases by their features. */
export const FEATURE_FLAGS: Record<string, Flag> = {
  by: { value: "FEATURE", repeat: true, help: "Split by a feature: N, or with your own bins N=4-6,7-10,11-40." },
  where: { value: "TEST", repeat: true, help: 'Keep only some cases: "N>=10", P=1,2 or seed=1-50. May be repeated.' },
};

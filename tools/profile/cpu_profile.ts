/** Writes samples as a `.cpuprofile`, which Chrome's DevTools, VS Code and speedscope open. */
import { pathToFileURL } from "node:url";
import type { Sample } from "./sample.ts";
import type { Sources } from "./sources.ts";

/** A function, as reached by one chain of calls. */
interface Node {
  id: number;
  callFrame: { functionName: string; scriptId: string; url: string; lineNumber: number; columnNumber: number };
  hitCount: number;
  children: number[];
  positionTicks: { line: number; ticks: number }[];
}

/** The text of the profile of a run that took `seconds`. */
export function cpuProfileText(samples: Sample[], seconds: number, sources: Sources): string {
  const nodes = new Map<string, Node>();

  function childOf(parent: Node | undefined, functionName: string, url = "", line = 0): Node {
    const key = `${parent?.id} ${functionName} ${url}:${line}`;
    if (!nodes.has(key)) {
      const callFrame = { functionName, scriptId: "0", url, lineNumber: line - 1, columnNumber: 0 };
      nodes.set(key, { id: nodes.size + 1, callFrame, hitCount: 0, children: [], positionTicks: [] });
      parent?.children.push(nodes.size);
    }
    return nodes.get(key)!;
  }

  const root = childOf(undefined, "(root)");
  function leafOf({ stack, isCollecting }: Sample): Node {
    if (isCollecting || stack.length === 0) return childOf(root, isCollecting ? "(garbage collector)" : "(program)");
    const leaf = stack.map((site) => sources.routineAt(site))
      .reduceRight((parent, { name, path, line }) => childOf(parent, name, pathToFileURL(path).href, line), root);
    const [{ line }] = stack;
    const known = leaf.positionTicks.find((position) => position.line === line);
    if (known) known.ticks++;
    else leaf.positionTicks.push({ line, ticks: 1 });
    return leaf;
  }

  const leaves = samples.map(leafOf);
  for (const leaf of leaves) leaf.hitCount++;
  const microseconds = Math.round(1e6 * seconds / samples.length);
  return JSON.stringify({
    nodes: [...nodes.values()],
    startTime: 0,
    endTime: microseconds * samples.length,
    samples: leaves.map(({ id }) => id),
    timeDeltas: leaves.map(() => microseconds),
  });
}

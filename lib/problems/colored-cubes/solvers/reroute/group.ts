import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import type { Plan } from "../plan.ts";
import { NO_CUBE, stepTowards } from "../puzzle.ts";
import type { Workbench } from "./workbench.ts";

/** A group has a random number of cubes between these two, if so many meet its leader. */
const SMALLEST_GROUP = intParameter("smallest_group", 1, 1, 4);
const LARGEST_GROUP = intParameter("largest_group", 3, 1, 12);
/** How often the leader is drawn from the cubes that make a detour, not from all. */
const DETOUR_FOCUS = parameter("detour_focus", 0.35, 0, 1);
/** Draws of a companion for each place in the group. */
const DRAWS_PER_PLACE = 2;

/**
 * Lifts cubes to reroute together: a leader, and some that use a cell of its route just before or after it. Lists them
 * with the most `detours` last. Requires that some cube has a detour. O(moves).
 */
export function liftGroup(bench: Workbench, plan: Plan, detours: number[], random: Random): number[] {
  const { puzzle, lifted } = bench;
  let leader = random.below(detours.length);
  if (random.fraction() < DETOUR_FOCUS) {
    while (detours[leader] === 0) leader = random.below(detours.length);
  }
  bench.lift(leader);
  const group = [leader];
  const wanted = random.between(SMALLEST_GROUP, LARGEST_GROUP);
  const route: number[] = [];
  for (let turn = 0; turn < plan.length && wanted > 1; turn++) if (plan[turn].cube === leader) route.push(turn);
  for (let draw = 0; draw < DRAWS_PER_PLACE * wanted && group.length < wanted && route.length > 0; draw++) {
    const turn = route[random.below(route.length)];
    const cell = random.below(2) === 0 ? plan[turn].from : plan[turn].to;
    // A cube that never moves may be the reason why the leader turns away.
    const ahead = cell + stepTowards(cell, puzzle.targets[leader], random.below(2) === 0);
    let companion = detours[leader] > 0 ? puzzle.residentOf(ahead) : NO_CUBE;
    if (companion === NO_CUBE || lifted[companion]) {
      companion = visitor(bench, plan, cell, turn, random.below(2) === 0 ? -1 : 1);
    }
    if (bench.lift(companion)) group.push(companion);
  }
  random.shuffle(group);
  return group.sort((a, b) => detours[a] - detours[b]);
}

/** The first cube that enters or leaves `cell` and is not lifted, going through the plan from `start`. */
function visitor({ lifted }: Workbench, plan: Plan, cell: number, start: number, direction: number): number {
  for (let turn = start; turn >= 0 && turn < plan.length; turn += direction) {
    const { cube, from, to } = plan[turn];
    if ((from === cell || to === cell) && !lifted[cube]) return cube;
  }
  return NO_CUBE;
}

import type { int } from "../../../../host/numbers.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { destinationOf, moverOf, originOf, type Plan } from "../plan.ts";
import { NO_CUBE, stepTowards } from "../puzzle.ts";
import type { Workbench } from "./workbench.ts";

/** A group has a random number of cubes between these two, if so many meet its leader. */
const SMALLEST_GROUP = intParameter("smallest_group", 1, 1, 4);
const LARGEST_GROUP = intParameter("largest_group", 3, 1, 12);
/** How often the leader is drawn from the cubes that make a detour, not from all. */
const DETOUR_FOCUS = parameter("detour_focus", 0.35, 0, 1);
/** Draws of a companion for each place in the group. */
const DRAWS_PER_PLACE = 2;

/** Cubes to reroute together: a leader, and some that use a cell of its route just before or after it. */
export class Group {
  private members: int[] = [];
  private readonly bench: Workbench;
  private readonly random: Random;

  constructor(bench: Workbench, random: Random) {
    this.bench = bench;
    this.random = random;
  }

  /**
   * Lifts a new group, and lists it with the most `detours` last. The caller takes cubes off the list as it puts them
   * back. Requires that some cube has a detour. O(moves).
   */
  lift(plan: Plan, detours: Int32Array): int[] {
    const random = this.random;
    let leader = random.below(detours.length);
    if (random.fraction() < DETOUR_FOCUS) {
      while (detours[leader] === 0) leader = random.below(detours.length);
    }
    this.members = [];
    this.add(leader);

    const wanted = random.between(SMALLEST_GROUP, LARGEST_GROUP);
    const route = wanted > 1 ? routeOf(plan, leader) : [];
    for (let draw = 0; draw < DRAWS_PER_PLACE * wanted && this.members.length < wanted && route.length > 0; draw++) {
      const index = route[random.below(route.length)];
      const cell = random.below(2) === 0 ? originOf(plan.moves[index]) : destinationOf(plan.moves[index]);
      let companion = detours[leader] > 0 ? this.residentAhead(leader, cell) : NO_CUBE;
      if (companion === NO_CUBE) companion = this.visitor(plan, cell, index, random.below(2) === 0 ? -1 : 1);
      if (companion !== NO_CUBE) this.add(companion);
    }
    random.shuffle(this.members);
    return this.members.sort((a, b) => detours[a] - detours[b]);
  }

  /** Lifts one more cube, and appends it to the list that `lift` returned. */
  add(cube: int): void {
    this.bench.lifted[cube] = 1;
    this.members.push(cube);
  }

  /** Leaves the cubes that are still lifted on their old routes. */
  drop(): void {
    for (const cube of this.members) this.bench.lifted[cube] = 0;
  }

  /** A cube outside the group that may never move, and so be the reason why `cube` turns away at `cell`. */
  private residentAhead(cube: int, cell: int): int {
    const puzzle = this.bench.puzzle;
    const resident = puzzle.residentOf(cell + stepTowards(cell, puzzle.targets[cube], this.random.below(2) === 0));
    return resident !== NO_CUBE && this.bench.lifted[resident] === 0 ? resident : NO_CUBE;
  }

  /** The first cube outside the group that enters or leaves `cell`, going through the plan from `index`. */
  private visitor(plan: Plan, cell: int, index: int, direction: int): int {
    const moves = plan.moves;
    for (let i = index; i >= 0 && i < plan.length; i += direction) {
      const move = moves[i];
      if (originOf(move) !== cell && destinationOf(move) !== cell) continue;
      if (this.bench.lifted[moverOf(move)] === 0) return moverOf(move);
    }
    return NO_CUBE;
  }
}

/** Where the moves of `cube` stand in the plan. */
function routeOf({ moves, length }: Plan, cube: int): int[] {
  const route: int[] = [];
  for (let i = 0; i < length; i++) if (moverOf(moves[i]) === cube) route.push(i);
  return route;
}

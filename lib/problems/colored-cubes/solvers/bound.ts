/**
 * A number of moves that no plan can beat. A *detour* is a step away from the cube's target. It must be made up for, so
 * a plan has `total distance + 2 × detours` moves, and the bound counts detours that cannot be avoided.
 * docs/colored-cubes.md has the proof. O(m³).
 *
 * @module
 */
import { columnOf, DOWN, NO_CUBE, type Puzzle, ranking, rowOf, STEPS, stepTowards } from "./puzzle.ts";

/** The total distance, plus two moves for each detour that lines and knots force. */
export function lowerBound(puzzle: Puzzle): number {
  const knots = [puzzle, puzzle.reversed()].flatMap((side) => knotsOf(side, side !== puzzle));
  let counted: number[] = [];
  const inLines = lineConflicts(puzzle, counted).length;
  // No detour is counted twice. The knots with the fewest ways out take the fewest from the others.
  let inKnots = 0;
  for (const knot of knots.sort((a, b) => a.length - b.length)) {
    if (knot.some((detour) => counted.includes(detour))) continue;
    const withKnot = [...counted, ...knot];
    if (lineConflicts(puzzle, withKnot).length < inLines) continue;
    counted = withKnot;
    inKnots++;
  }
  return puzzle.totalDistance + 2 * (inLines + inKnots);
}

/**
 * Numbers the ways in which a cube can leave the rectangle between its start and its target, each at the cost of a
 * detour of its own: along either axis, behind the start or beyond the target. Along an axis on which the two are
 * level, those count as one.
 */
function detourOf(puzzle: Puzzle, cube: number, vertical: boolean, beyond: boolean): number {
  const level = lineOf(puzzle.starts[cube], vertical) === lineOf(puzzle.targets[cube], vertical);
  return 4 * cube + (vertical ? 2 : 0) + (beyond && !level ? 1 : 0);
}

function lineOf(cell: number, inRows: boolean): number {
  return inRows ? rowOf(cell) : columnOf(cell);
}

/**
 * Linear conflicts: cubes that start and end in one row keep their order unless they leave it, so all but a longest
 * increasing subsequence make a vertical detour. Likewise in a column. Lists a cube once for each line that it leaves,
 * and passes over those whose detour is `counted` already.
 */
export function lineConflicts(puzzle: Puzzle, counted: number[] = []): number[] {
  const { starts, targets } = puzzle;
  return [true, false].flatMap((inRows) => {
    const lines = Array.from({ length: puzzle.size + 1 }, (): number[] => []);
    for (const cube of ranking(starts)) {
      const line = lineOf(starts[cube], inRows);
      if (line !== lineOf(targets[cube], inRows) || counted.includes(detourOf(puzzle, cube, inRows, false))) continue;
      lines[line].push(cube);
    }
    return lines.flatMap((cubes) => outOfOrder(cubes, targets));
  });
}

/** The cubes outside one longest subsequence with rising targets. */
function outOfOrder(cubes: number[], targets: number[]): number[] {
  // Patience sorting: the subsequence of each length that ends lowest.
  const best: number[][] = [[]];
  for (const cube of cubes) {
    const lower = best.filter((run) => run.every((other) => targets[other] < targets[cube]));
    const longer = [...lower[lower.length - 1], cube];
    if (lower.length === best.length) best.push(longer);
    else best[lower.length] = longer;
  }
  return cubes.filter((cube) => !best[best.length - 1].includes(cube));
}

/**
 * A *knot* is a set of cubes, not all home, in which every step towards a target is blocked by a cube of the set. The
 * first of them to move makes a detour, to a cell that none of them is on. Lists those detours for the smallest knot
 * around each cube that has one.
 */
function knotsOf(puzzle: Puzzle, backwards: boolean): number[][] {
  return puzzle.starts.map((_, cube) => knotAround(puzzle, cube)).filter((knot) => knot.length > 0).map((knot) => {
    const waysOut: number[] = [];
    for (const member of knot) {
      for (const step of STEPS) {
        const cell = puzzle.starts[member] + step;
        if (puzzle.holds(cell) && !knot.includes(puzzle.board[cell])) {
          addOnce(waysOut, detourOf(puzzle, member, Math.abs(step) === DOWN, backwards));
        }
      }
    }
    return waysOut;
  });
}

/** The cube, its blockers, their blockers and so on; none if it is home, or if one of them has a free step. */
function knotAround(puzzle: Puzzle, cube: number): number[] {
  const knot = puzzle.distances[cube] > 0 ? [cube] : [];
  for (const member of knot) {
    const cell = puzzle.starts[member];
    for (const vertical of [true, false]) {
      // A cube that is home finds itself.
      const blocker = puzzle.board[cell + stepTowards(cell, puzzle.targets[member], vertical)];
      if (blocker === NO_CUBE) return [];
      addOnce(knot, blocker);
    }
  }
  return knot;
}

function addOnce(items: number[], item: number): void {
  if (!items.includes(item)) items.push(item);
}

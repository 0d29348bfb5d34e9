/**
 * What the annealing of small turns charges for a tile that is some rows and columns from where it should be. Far tiles
 * weigh more than their distance, so that none is left to travel alone.
 *
 * @module
 */
import { pow } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import { blendedLength } from "../grid.ts";

/** The energy of one more cell of travel for a tile two cells away. */
export const STEP = 32;
/** The power of the distance from home, and of the distance from a source. */
export const HOME_POWER = parameter("home_power", 1.6, 1, 2);
const WALK_POWER = parameter("walk_power", 1.35, 1, 2);
/** What the way home weighs while it is still ahead, against what it weighs in the delivery. */
const ONWARD_WEIGHT = 0.91;
/** Each cell beyond this distance adds so many more `STEP`s to a straggler. */
const STRAGGLER_DISTANCE = parameter("straggler_distance", 3.5, 2, 6);
const STRAGGLER_SLOPE = parameter("straggler_slope", 1.5, 0, 5);
/** Distance is this much Manhattan, and Euclidean for the rest. */
const MANHATTAN = 0.1;

/** For a tile on its way home. */
export function homeEnergy(rows: number, columns: number): number {
  return powerEnergy(rows, columns, HOME_POWER);
}

/** For a tile on its way home when most are nearly there. One left far behind would be very dear to settle. */
export function stragglerEnergy(rows: number, columns: number): number {
  const behind = Math.max(0, blendedLength(rows, columns, 0) - STRAGGLER_DISTANCE);
  return homeEnergy(rows, columns) + STRAGGLER_SLOPE * STEP * behind;
}

/** For the way home from where the haul will leave a tile. */
export function onwardEnergy(rows: number, columns: number): number {
  return ONWARD_WEIGHT * homeEnergy(rows, columns);
}

/** For a tile on its way to a source. */
export function walkEnergy(rows: number, columns: number): number {
  return powerEnergy(rows, columns, WALK_POWER);
}

function powerEnergy(rows: number, columns: number, power: number): number {
  return STEP * 2 / power * pow(blendedLength(rows, columns, MANHATTAN) / 2, power);
}

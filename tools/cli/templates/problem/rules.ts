/**
 * Paper round: leave house 0, call at every other house once, and come home by the shortest way.
 *
 * @module
 */
import { Fault, type Scanner } from "podium/problem.ts";

/** Both coordinates run from 0 to this. */
export const TOWN_SIZE = 1000;

export interface House {
  x: number;
  y: number;
}

/** An input. */
export interface Case {
  houses: House[];
}

/** The round so far. Keep a state plain data: the viewer copies it. */
export interface State extends Case {
  route: number[];
  length: number;
}

/** The next house to call at. */
export type Move = number;

/** Reads N, then the x and y of each house. */
export function readCase(input: Scanner): Case {
  const houses = Array.from({ length: input.int("N", 4, 1000) }, (_, i) => ({
    x: input.int(`the x of house ${i}`, 0, TOWN_SIZE),
    y: input.int(`the y of house ${i}`, 0, TOWN_SIZE),
  }));
  return { houses };
}

/** The round begins at house 0. */
export function start({ houses }: Case): State {
  return { houses, route: [0], length: 0 };
}

/** Reads the N houses in the order of the calls. */
export function* readMoves(answer: Scanner, { houses }: Case): Iterable<Move> {
  for (let call = 0; call < houses.length; call++) yield answer.int("the house", 0, houses.length - 1);
}

/** Walks to a house not yet called at, or at last to house 0. Each leg is rounded to a whole number. */
export function play(state: State, house: Move): void {
  const { houses, route } = state;
  if (route.length === houses.length) {
    if (house !== 0) throw new Fault(`the round ends at house ${house}, expected house 0`);
  } else if (route.includes(house)) {
    throw new Fault(`house ${house} has been visited already`);
  }
  const [from, to] = [houses[route[route.length - 1]], houses[house]];
  state.length += Math.round(Math.hypot(to.x - from.x, to.y - from.y));
  route.push(house);
}

/** The distance walked. */
export function score(state: State): number {
  return state.length;
}

import { exp } from "../kit/math.ts";

/** The share of the moves for the worse that is accepted at the start, and at the end. */
const START_RATE = 0.1;
const END_RATE = 1e-4;
const BISECTIONS = 16;

/** The temperature at which the share `rate` of some losses, all above 0, would be accepted. */
function temperatureFor(losses: number[], rate: number): number {
  let low = losses.reduce((a, b) => Math.min(a, b)) / 100;
  let high = losses.reduce((a, b) => Math.max(a, b));
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = Math.sqrt(low * high);
    const accepted = losses.reduce((sum, loss) => sum + exp(-loss / middle), 0);
    if (accepted > rate * losses.length) high = middle;
    else low = middle;
  }
  return low;
}

/** A first guess at the start and end temperatures, from the losses of moves for the worse. */
export function guessTemperatures(losses: number[]): { start: number; end: number } {
  if (losses.length === 0) return { start: 1, end: 1 };
  return { start: temperatureFor(losses, START_RATE), end: temperatureFor(losses, END_RATE) };
}

/** What the player's keys do. */
import type { Binding } from "./keys.ts";
import type { Pin } from "./pin.ts";
import type { Playback } from "./playback.ts";
import type { Zoom } from "./zoom.ts";

/** Page Up and Page Down cross an answer in this many presses. */
const PAGES = 20;
/** The share of the view that one press pans by. */
const PAN_SHARE = 0.25;

/** The keys that play. `now` gives the playback of the run on show. */
export function playKeys(now: () => Playback): Binding[] {
  const step = (sign: number) => (event: KeyboardEvent): void => now().skip(event.shiftKey ? 10 * sign : sign);
  const page = (sign: number) => (): void =>
    now().skip(sign * Math.ceil((now().stops?.length ?? now().length) / PAGES));
  const speed = (sign: number) => (): void => now().shiftSpeed(sign);
  return [
    { keys: "Space", meaning: "Play or pause", actions: { " ": () => now().toggle() } },
    {
      keys: "← → , .",
      meaning: "One step; with Shift, ten",
      actions: { ArrowLeft: step(-1), ArrowRight: step(1), ",": step(-1), ".": step(1), "<": step(-1), ">": step(1) },
    },
    { keys: "PgUp PgDn", meaning: "A twentieth of the answer", actions: { PageUp: page(-1), PageDown: page(1) } },
    {
      keys: "Home End",
      meaning: "The start, the end",
      actions: { Home: () => now().seek(0), End: () => now().seek(now().length) },
    },
    { keys: "− +", meaning: "Speed", actions: { "-": speed(-1), "+": speed(1), "=": speed(1) } },
  ];
}

/** The keys that change the view. */
export function viewKeys(zoom: Zoom): Binding[] {
  const pan = (across: number, down: number) => (): void => zoom.panBy(across * PAN_SHARE, down * PAN_SHARE);
  return [
    {
      keys: "I O 0",
      meaning: "Zoom in, zoom out, show all",
      actions: { i: () => zoom.scaleBy(2), o: () => zoom.scaleBy(1 / 2), 0: () => zoom.reset() },
    },
    { keys: "W A S D", meaning: "Pan", actions: { w: pan(0, -1), a: pan(-1, 0), s: pan(0, 1), d: pan(1, 0) } },
    { keys: "Tab", meaning: "To the board, where arrows point and Enter pins", actions: {} },
  ];
}

/** The keys for a piece. */
export function pinKeys(pin: Pin): Binding[] {
  return [
    {
      keys: "/ U",
      meaning: "Find a piece, unpin it",
      actions: { "/": () => pin.field.select(), u: () => pin.set(undefined) },
    },
    { keys: "P N", meaning: "Its previous move, its next", actions: { p: () => pin.jump(-1), n: () => pin.jump(1) } },
  ];
}

/** The keys that choose one of `count` runs. */
export function runKeys(count: number, choose: (index: number) => void): Binding[] {
  const actions = Object.fromEntries(Array.from({ length: count }, (_, index) => [index + 1, () => choose(index)]));
  return [{ keys: Object.keys(actions).join(" "), meaning: "Another run, at the same move", actions }];
}

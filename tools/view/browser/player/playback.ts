/// <reference lib="dom" />

/** The speeds on offer, in moves per second. */
export const SPEEDS: readonly number[] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 50_000];
/** The first speed is the slowest that plays the whole answer in this time, and at least `SLOWEST_DEFAULT`. */
const DEFAULT_SECONDS = 60;
const SLOWEST_DEFAULT = 2;
/** Where only some steps have a picture, it is also fast enough to show this many. */
const DEFAULT_STOPS_PER_SECOND = 5;
/** Above this speed a move lasts too few frames for its motion to be seen. */
const FASTEST_ANIMATED = 10;
/** How long the motion of a single step takes. */
const STEP_SECONDS = 0.22;
/** A tab in the background gets no frames; the pause must not count as playing time. */
const LONGEST_FRAME_SECONDS = 0.25;

/** The clock of a replay: where it is, and whether and how fast it runs. */
export class Playback {
  playing = false;
  speed: number;
  /** In moves. Between two whole numbers, the later move is under way. */
  #position = 0;
  #request = 0;

  /** `onChange` is called whenever there is something new to show. With `stops`, it rests on those steps alone. */
  constructor(readonly length: number, readonly onChange: () => void, readonly stops?: readonly number[]) {
    const seconds = Math.min(DEFAULT_SECONDS, (stops?.length ?? Infinity) / DEFAULT_STOPS_PER_SECOND);
    this.speed = SPEEDS.find((speed) => speed >= Math.max(SLOWEST_DEFAULT, length / seconds)) ?? SPEEDS.at(-1)!;
  }

  /** The number of moves played or under way. */
  get step(): number {
    return this.stops?.find((stop) => stop >= this.#position) ?? Math.ceil(this.#position);
  }

  /** The step that lies `count` steps or stops on, or back if negative, if there is one. */
  ahead(count: number): number | undefined {
    if (this.stops) return this.stops[this.stops.indexOf(this.step) + count];
    const step = this.step + count;
    return step >= 0 && step <= this.length ? step : undefined;
  }

  /** How far the current move has got, eased. */
  get progress(): number {
    const tooFast = this.playing && this.speed > FASTEST_ANIMATED;
    if (tooFast || this.stops || matchMedia("(prefers-reduced-motion: reduce)").matches) return 1;
    const share = 1 - (this.step - this.#position);
    return share * share * (3 - 2 * share);
  }

  /** Stops at a step, or as near to it as it can. */
  seek(step: number): void {
    cancelAnimationFrame(this.#request);
    this.playing = false;
    const wanted = Math.max(0, Math.min(this.length, Math.round(step) || 0));
    this.#position = this.stops?.reduce((a, b) => Math.abs(b - wanted) < Math.abs(a - wanted) ? b : a) ?? wanted;
    this.onChange();
  }

  /** Goes some moves on or back. One move on is shown in motion. */
  skip(moves: number): void {
    const goal = this.ahead(moves);
    this.seek(goal ?? (moves < 0 ? 0 : this.length));
    if (moves !== 1 || goal === undefined || this.stops) return;
    this.#position = goal - 1 + 1e-6;
    this.#runTo(goal, () => 1 / STEP_SECONDS);
  }

  /** Plays or pauses. At the end, it plays from the start. */
  toggle(): void {
    if (this.playing) return this.seek(this.step);
    if (this.#position === this.length) this.#position = 0;
    this.playing = true;
    this.#runTo(this.length, () => this.speed);
  }

  /** Goes up or down the list of speeds. */
  shiftSpeed(places: number): void {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + places] ?? this.speed;
    this.onChange();
  }

  #runTo(goal: number, speed: () => number): void {
    let before = performance.now();
    const tick = (): void => {
      const now = performance.now();
      this.#position += speed() * Math.min(LONGEST_FRAME_SECONDS, (now - before) / 1000);
      before = now;
      if (this.#position >= goal) return this.seek(goal);
      this.#request = requestAnimationFrame(tick);
      this.onChange();
    };
    cancelAnimationFrame(this.#request);
    tick();
  }
}

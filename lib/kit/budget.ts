import type { float } from "../host/numbers.ts";
import { clock } from "../host/process.ts";
import { numberSetting } from "./_settings.ts";

/** Kept back from the time limit for what the clock misses: the runtime's start and end, and printing the answer. */
const RESERVE_SECONDS = 0.08;
const RESERVE_SHARE = 0.03;
/** A look at the time counts as work, so that a loop which never calls `spend` still ends under `--work`. */
const LOOK_NANOSECONDS = 50;

/** The time that a budget and all its shares read: the real clock, or the work counted so far. */
class Meter {
  nanoseconds: float = 0;
  /** The seconds of the real clock that are left out. */
  private skipped: float = 0;
  private paused = false;
  private pausedAt: float = 0;

  constructor(private readonly counting: boolean) {}

  now(): float {
    if (!this.counting) return (this.paused ? this.pausedAt : clock()) - this.skipped;
    this.nanoseconds += LOOK_NANOSECONDS;
    return this.nanoseconds / 1e9;
  }

  setPaused(paused: boolean): void {
    if (this.counting || paused === this.paused) return;
    if (paused) this.pausedAt = clock();
    else this.skipped += clock() - this.pausedAt;
    this.paused = paused;
  }

  set(seconds: float): void {
    if (!this.counting) this.skipped += this.now() - seconds;
  }
}

/**
 * A span of time to search in. Under `--work N` the clock is never read: time is then what the solver reports through
 * {@linkcode Budget.spend}, so a run repeats exactly, on any machine and engine.
 *
 * Each question costs one read of the clock, about 50 ns: ask every few microseconds, not in the innermost loop.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Budget } from "podium/kit/budget.ts";
 *
 * const budget = Budget.ofWork(10); // a solver calls `Budget.start(limitSeconds)`
 * const half = budget.share(0.5);
 * let rounds = 0;
 * for (; !half.expired(); rounds++) half.spend(1e6);
 * assertEquals(rounds, 5);
 * ```
 */
export class Budget {
  private constructor(private readonly meter: Meter, private readonly begin: float, private readonly end: float) {}

  /** The whole run's budget: `--work`, or else `--time`, or else `limitSeconds`, counted from the process's start. */
  static start(limitSeconds: float): Budget {
    const work = numberSetting("WORK", -1);
    if (work >= 0) return Budget.ofWork(work);
    const seconds = numberSetting("TIME", limitSeconds);
    const reserve = Math.min(seconds / 2, RESERVE_SECONDS + RESERVE_SHARE * seconds);
    return new Budget(new Meter(false), clock(), seconds - reserve);
  }

  /** A repeatable budget of `units`, each roughly a millisecond of native work. */
  static ofWork(units: float): Budget {
    return new Budget(new Meter(true), 0, units / 1000);
  }

  /** Reports work done, as the nanoseconds it takes in native code. It has no effect on a budget of real time. */
  spend(nanoseconds: float): void {
    this.meter.nanoseconds += nanoseconds;
  }

  /**
   * Stops the clock of the whole run, shares included, until {@linkcode Budget.resume}. Put the pair around the wait for
   * a tester whose time the contest does not count. Under `--work` both do nothing.
   */
  pause(): void {
    this.meter.setPaused(true);
  }

  /** Starts the clock again. */
  resume(): void {
    this.meter.setPaused(false);
  }

  /** Sets the clock of the whole run to the `seconds` that the tester says it has used. Under `--work` it does nothing. */
  sync(seconds: float): void {
    this.meter.set(seconds);
  }

  /** Seconds since this budget began. */
  used(): float {
    return Math.max(0, this.meter.now() - this.begin);
  }

  /** Seconds left; never negative. */
  remaining(): float {
    return Math.max(0, this.end - this.meter.now());
  }

  /** The share used, from 0 to 1. */
  progress(): float {
    return this.end <= this.begin ? 1 : Math.min(1, this.used() / (this.end - this.begin));
  }

  /** Whether it is time to stop. */
  expired(): boolean {
    return this.meter.now() >= this.end;
  }

  /** A budget that begins now and holds `fraction` of what is left. */
  share(fraction: float): Budget {
    const now = this.meter.now();
    return new Budget(this.meter, now, now + Math.max(0, this.end - now) * fraction);
  }

  /** A budget that begins now and holds all that is left. */
  rest(): Budget {
    return this.share(1);
  }
}

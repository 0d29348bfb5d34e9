import type { float, int } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import { Editor } from "./editor.ts";
import { Repair } from "./repair.ts";
import { Proposer } from "./proposer.ts";
import type { Timetable } from "./timetable.ts";

const NANOSECONDS_PER_CHANGE = 190;
const NANOSECONDS_PER_EDIT = 300;
const NANOSECONDS_PER_CELL = 50;

/**
 * Tries random changes to a timetable: it proposes an edit and repairs what that breaks. A change that cannot be repaired
 * within a loss of `tolerance` points is undone, and the method returns false. The caller commits those that are made.
 */
export class Neighbourhood {
  /** The changes tried so far. */
  tried: float = 0;

  private readonly timetable: Timetable;
  private readonly editor: Editor;
  private readonly proposer: Proposer;
  private readonly repair: Repair;
  private work: float = 0;

  constructor(timetable: Timetable, random: Random) {
    this.timetable = timetable;
    this.editor = new Editor(timetable, random);
    this.proposer = new Proposer(timetable, this.editor, random);
    this.repair = new Repair(timetable, this.editor, random);
  }

  /** A change that starts at about the slot `time`. */
  tryAt(time: int, tolerance: int): boolean {
    this.begin(tolerance);
    return this.finish(this.proposer.proposeAt(time));
  }

  /** A change that starts with `block`. */
  tryFor(block: int, tolerance: int): boolean {
    this.begin(tolerance);
    return this.finish(this.proposer.proposeFor(block));
  }

  /** The work since the last call, in nanoseconds. */
  takeWork(): float {
    const work = this.work;
    this.work = 0;
    return work;
  }

  private begin(tolerance: int): void {
    this.timetable.begin();
    this.editor.floor = this.timetable.ledger.score - tolerance;
    this.editor.router.searched = 0;
  }

  private finish(proposed: boolean): boolean {
    const made = proposed && this.repair.run();
    this.tried++;
    this.work += NANOSECONDS_PER_CHANGE + NANOSECONDS_PER_EDIT * this.timetable.editsSinceBegin() +
      NANOSECONDS_PER_CELL * this.editor.router.searched;
    if (!made) this.timetable.undo();
    return made;
  }
}

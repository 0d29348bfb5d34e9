import type { float, int } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import { Editor } from "./editor.ts";
import { proposeAt, proposeFor } from "./proposals.ts";
import { repair } from "./repair.ts";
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
  private readonly editor: Editor;
  private work: float = 0;

  constructor(readonly timetable: Timetable, readonly random: Random) {
    this.editor = new Editor(timetable, random);
  }

  /** A change that starts at about the slot `time`. */
  tryAt(time: int, tolerance: int): boolean {
    this.begin(tolerance);
    return this.finish(proposeAt(this.editor, time));
  }

  /** A change that starts with `block`. */
  tryFor(block: int, tolerance: int): boolean {
    this.begin(tolerance);
    return this.finish(proposeFor(this.editor, block));
  }

  /** The work since the last call, in nanoseconds. */
  takeWork(): float {
    const work = this.work;
    this.work = 0;
    return work;
  }

  private begin(tolerance: int): void {
    this.timetable.begin();
    this.editor.floor = this.timetable.score - tolerance;
    this.editor.router.searched = 0;
  }

  private finish(proposed: boolean): boolean {
    const made = proposed && repair(this.editor);
    this.tried++;
    this.work += NANOSECONDS_PER_CHANGE + NANOSECONDS_PER_EDIT * this.timetable.editsSinceBegin() +
      NANOSECONDS_PER_CELL * this.editor.router.searched;
    if (!made) this.timetable.undo();
    return made;
  }
}

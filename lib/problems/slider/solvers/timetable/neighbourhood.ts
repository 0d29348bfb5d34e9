import type { Random } from "../../../../kit/random.ts";
import { Editor } from "./editor.ts";
import type { Block } from "./legs.ts";
import { proposeAt, proposeFor } from "./proposals.ts";
import { repair } from "./repair.ts";
import type { Router } from "./router.ts";
import type { Mark, Timetable } from "./timetable.ts";

const NANOSECONDS_PER_CHANGE = 190;
const NANOSECONDS_PER_EDIT = 300;
const NANOSECONDS_PER_CELL = 50;

/**
 * Tries random changes to a timetable: it proposes an edit and repairs what that breaks. A change that cannot be repaired
 * within a loss of `tolerance` points is undone, and the method returns false. The caller commits those that are made.
 */
export class Neighbourhood {
  /** The changes tried so far. */
  tried = 0;
  /** What `tried` was at the last `takeWork`, and the edits since. */
  private charged = 0;
  private edits = 0;
  private readonly editor: Editor;

  constructor(readonly timetable: Timetable, router: Router, readonly random: Random) {
    this.editor = new Editor(timetable, router, random);
  }

  /** A change that starts at about the slot `time`. */
  tryAt(time: number, tolerance: number): boolean {
    const before = this.begin(tolerance);
    return this.finish(before, proposeAt(this.editor, time));
  }

  /** A change that starts with `block`. */
  tryFor(block: Block, tolerance: number): boolean {
    const before = this.begin(tolerance);
    return this.finish(before, proposeFor(this.editor, block));
  }

  /** The work since the last call, in nanoseconds. */
  takeWork(): number {
    const { router } = this.editor;
    const work = NANOSECONDS_PER_CHANGE * (this.tried - this.charged) + NANOSECONDS_PER_EDIT * this.edits +
      NANOSECONDS_PER_CELL * router.searched;
    [this.charged, this.edits, router.searched] = [this.tried, 0, 0];
    return work;
  }

  private begin(tolerance: number): Mark {
    this.editor.floor = this.timetable.score - tolerance;
    return this.timetable.begin();
  }

  private finish(before: Mark, proposed: boolean): boolean {
    const { timetable, editor } = this;
    const made = proposed && repair(editor);
    this.tried++;
    this.edits += timetable.journal.length - before.edits;
    if (!made) timetable.undo(before);
    return made;
  }
}

import { after, describe } from "@std/testing/bdd";
import { playerTests } from "./player.ts";
import { reportTests } from "./report.ts";
import { endSession } from "./session.ts";
import { visTests } from "./vis.ts";

// One file, so that all share one browser.
describe("the viewer's pages, in Chromium", () => {
  after(endSession);
  describe("the player", playerTests);
  describe("a contest's own pictures", visTests);
  describe("the report", reportTests);
});

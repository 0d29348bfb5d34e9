import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { hasScreen } from "../../../tools/view/open.ts";

describe("a screen to show a page on", () => {
  it("is missing without a display, over SSH, and in CI", () => {
    assertEquals(hasScreen({}, "linux"), false);
    assertEquals(hasScreen({ SSH_CONNECTION: "x" }, "darwin"), false);
    assertEquals(hasScreen({ DISPLAY: ":0", CI: "true" }, "linux"), false);
  });

  it("is there on a desktop, under WSL, and where SSH forwards a display", () => {
    assertEquals(hasScreen({ WAYLAND_DISPLAY: "w" }, "linux"), true);
    assertEquals(hasScreen({}, "darwin"), true);
    assertEquals(hasScreen({ WSL_DISTRO_NAME: "Debian" }, "linux"), true);
    assertEquals(hasScreen({ SSH_CONNECTION: "x", DISPLAY: "localhost:10" }, "linux"), true);
  });
});

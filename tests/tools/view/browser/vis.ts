import { assertEquals, assertStringIncludes } from "@std/assert";
import { podium } from "../../../support/podium.ts";
import { contestWith, COUNTED_VIS } from "../fixtures.ts";
import { copiedBy, onPage, press, site } from "./session.ts";

function viewed(vis: string, answer: string, ...flags: string[]) {
  return site(contestWith(vis, answer), async (folder) => {
    const { code, stderr } = await podium(["view", "ahc/in/0000.txt", "-o", "page.html", ...flags], {
      cwd: folder.path,
    });
    assertEquals(code, 0, stderr);
    return folder.read("page.html");
  });
}

const SCRIPTED_VIS = `cat > vis.html <<'END'
<svg viewBox="0 0 9 9"><text y="5">drawn</text></svg><script>
  try { parent.document.title = "touched" } catch { document.querySelector("text").textContent = "kept out" }</script>
END
echo "Score = 1234"`;

export function visTests() {
  const answer = "8\n1\n2\n3\n4\n5\n6\n7\n8\n";
  onPage(
    viewed(COUNTED_VIS, answer, "--frames", "5"),
    "step through the answer, and leave the page alone",
    async (page) => {
      const seen = () => Promise.all([".stage text", "output.score"].map((place) => page.locator(place).textContent()));
      assertEquals(await seen(), ["8 moves", "36"]);
      await press(page, "ArrowLeft");
      assertEquals(await seen(), ["6 moves", "21"]);
      assertEquals(await page.locator("[aria-current] span").allTextContents(), ["6", "6", "line 7"]);
      assertStringIncludes(await page.locator(".legend").innerText(), "5 of 9 steps");
      await page.locator(".stage rect").click();
      assertEquals(await page.getByRole("tooltip").textContent(), "the floor");
      assertEquals(await page.locator("h1").isVisible(), true);
      assertEquals([await copiedBy(page, "Copy input"), await copiedBy(page, "Copy output")], ["1\n", answer]);
    },
  );

  onPage(viewed(SCRIPTED_VIS, "2\n"), "run their scripts, which cannot touch the page", async (page) => {
    await page.frameLocator("iframe").getByText("kept out").waitFor();
    assertStringIncludes(await page.locator(".notice").innerText(), "1,234");
    assertEquals(await page.title(), "0000 · ahc");
  });

  onPage(viewed(COUNTED_VIS, "x\n"), "may be missing, and the texts can still be copied", async (page) => {
    assertStringIncludes(await page.locator(".notice.bad").innerText(), "illegal move");
    assertEquals(await copiedBy(page, "Copy output"), "x\n");
  });
}

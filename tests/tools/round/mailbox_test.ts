import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { serveCompanion } from "../../../tools/round/companion.ts";
import { deliver } from "../../../tools/round/mailbox.ts";
import { askForSubmission, takeSubmission } from "./extension.ts";

const PARCEL = {
  url: "https://codeforces.com/contest/1/problem/A",
  problemName: "1A",
  sourceCode: "é",
  languageId: 55,
};

async function offer(at: number) {
  const [{ promise, resolve }, withdrawal] = [Promise.withResolvers<number>(), new AbortController()];
  const delivered = deliver(PARCEL, at, withdrawal.signal, resolve);
  return { delivered, port: await promise, withdraw: () => withdrawal.abort() };
}

describe("a submission that waits for the extension", () => {
  it("is given to it, and to no web page", async () => {
    const { delivered, port } = await offer(0);
    const asked = { "cph-submit": "true" };
    for (
      const headers of [{}, { ...asked, origin: "https://example.com" }, { ...asked, host: `example.com:${port}` }]
    ) {
      assertEquals((await askForSubmission(port, headers)).status, 403);
    }
    const { body } = await askForSubmission(port, { ...asked, origin: "chrome-extension://abc" });
    assertEquals([JSON.parse(body), await delivered], [{ ...PARCEL, empty: false }, true]);
  });

  it("goes through listen if that holds the port, once, and not after it is withdrawn", async () => {
    await using server = serveCompanion([0], { onProblem() {}, onRefusal() {} });
    const { port } = server.addr;
    const { delivered } = await offer(port);
    assertEquals([await takeSubmission(port), await delivered], [{ ...PARCEL, empty: false }, true]);
    const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
    const second = await offer(port);
    await pause();
    second.withdraw();
    assertEquals(await second.delivered, false);
    await pause();
    assertEquals((await askForSubmission(port)).body, '{"empty":true}');
  });

  it("cannot be left with listen by a web page", async () => {
    await using server = serveCompanion([0], { onProblem() {}, onRefusal() {} });
    const posting = { method: "POST", body: JSON.stringify(PARCEL), headers: { origin: "https://example.com" } };
    assertEquals((await fetch(`http://127.0.0.1:${server.addr.port}/podium`, posting)).status, 403);
  });

  it("is not sent to another program that holds the port", async () => {
    const methods: string[] = [];
    await using other = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ method }) => {
      methods.push(method);
      return Response.json({ empty: true });
    });
    assertMatch(await (await offer(other.addr.port)).delivered.catch(String) as string, /is in use/);
    assertEquals(methods, ["GET"]);
  });
});

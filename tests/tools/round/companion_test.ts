import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { UsageError } from "../../../tools/base/errors.ts";
import { MAX_REQUEST_MEGABYTES, serveCompanion } from "../../../tools/round/companion.ts";
import { post, sentProblem } from "./sent.ts";

function serve(ports = [0]) {
  const names: string[] = [];
  const server = serveCompanion(ports, { onProblem: ({ name }) => void names.push(name), onRefusal() {} });
  return { ...server.addr, names, [Symbol.asyncDispose]: () => server.shutdown() };
}

describe("the server for Competitive Companion", () => {
  const BODY = JSON.stringify(sentProblem());

  it("takes a problem from an extension or a program, on the loopback address, and none from a web page", async () => {
    await using server = serve();
    const statusFrom = async (origin?: string) => (await post(server.port, BODY, origin ? { origin } : {})).status;
    for (const origin of [undefined, "chrome-extension://abc", "moz-extension://abc"]) {
      assertEquals(await statusFrom(origin), 200);
    }
    for (const origin of ["https://example.com", "http://localhost:3000", "null"]) {
      assertEquals(await statusFrom(origin), 403);
    }
    assertEquals([server.hostname, server.names.length], ["127.0.0.1", 3]);
  });

  it("refuses a body past the limit from its stated length alone", async () => {
    await using server = serve();
    using connection = await Deno.connect({ hostname: "127.0.0.1", port: server.port });
    const length = MAX_REQUEST_MEGABYTES * 2 ** 20 + 1;
    await connection.write(new TextEncoder().encode(`POST / HTTP/1.1\r\nHost: a\r\nContent-Length: ${length}\r\n\r\n`));
    const reply = new Uint8Array(12);
    await connection.read(reply);
    assertEquals(new TextDecoder().decode(reply), "HTTP/1.1 413");
  });

  it("takes nothing from a body of no stated length that passes the limit", async () => {
    await using server = serve();
    const padded = new Blob([BODY, " ".repeat(MAX_REQUEST_MEGABYTES * 2 ** 20)]).stream();
    // The server may hang up before all is sent.
    const { status } = await post(server.port, padded).catch(() => ({ status: 413 }));
    assertEquals([status, server.names], [413, []]);
  });

  it("says what is wrong with any other body", async () => {
    await using server = serve();
    assertMatch((await post(server.port, "{")).text, /not JSON/);
    const { status, text } = await post(server.port, JSON.stringify(sentProblem({ tests: [{ input: 1 }] })));
    assertEquals([status, text, server.names], [400, "the request: tests.0.input is 1, expected text\n", []]);
  });

  it("moves on from a port that is in use", async () => {
    await using first = serve();
    await using second = serve([first.port, 0]);
    assertEquals((await post(second.port, BODY)).status, 200);
    assertThrows(() => serve([first.port]), UsageError, "in use");
  });
});

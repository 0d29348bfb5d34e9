import { assertEquals, assertRejects } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { SystemFailure } from "../../../tools/base/system_failure.ts";
import { directChild } from "../../../tools/process/direct_child.ts";
import { isAlive, until } from "../../support/program.ts";

function start(argv: string[], options = {}) {
  let text = "";
  const hear = (chunk: Uint8Array) => void (text += new TextDecoder().decode(chunk));
  const usual = { folder: "/", environment: Deno.env.toObject(), input: "in\n", stackMegabytes: 0, seconds: 60 };
  return { ...directChild({ argv, ...usual, onStdout: hear, onStderr: hear, ...options }), text: () => text };
}

describe("a program started without a supervisor", () => {
  it("gets its input and its stack, and gives its output and exit code", async () => {
    const child = start(["sh", "-c", "cat; ulimit -s; exit 3"], { stackMegabytes: 32 });
    const { code, late } = await child.exited;
    assertEquals([code, late, child.text()], [3, false, "in\n32768\n"]);
  });

  it("is weighed, and is ended with its children", async () => {
    const child = start(["sh", "-c", "sleep 600 & echo $!; wait"]);
    await until(() => child.text() !== "" && child.weigh() > 0);
    child.kill();
    assertEquals((await child.exited).signal, "SIGKILL");
    await until(() => !isAlive(Number(child.text())));
  });

  it("is ended when its time is up", async () => {
    assertEquals((await start(["sleep", "600"], { seconds: 0.05 }).exited).late, true);
  });

  it("rejects if it cannot start", async () => {
    await assertRejects(() => start(["/no/such/program"]).exited, SystemFailure, "no such file");
  });
});

import { assert, assertEquals, assertMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { existsSync } from "node:fs";
import { SystemFailure } from "../../../tools/base/system_failure.ts";
import { execute, shellProgram } from "../../../tools/process/execute.ts";
import { onLinux } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";
import { isAlive, NO_LIMITS, until } from "../../support/program.ts";

async function shell(command: string, limits = {}, input = "") {
  const execution = await execute({ program: shellProgram(command), input, limits: { ...NO_LIMITS, ...limits } });
  return { ...execution, text: new TextDecoder().decode(execution.stdout) };
}

async function assertAllEnd(pids: string, count: number) {
  const list = pids.trim().split(/\s+/).map(Number);
  assertEquals(list.length, count);
  await until(() => !list.some(isAlive));
}

const hog = (megabytes: number) =>
  `"${Deno.execPath()}" eval 'globalThis.a = new Uint8Array(${megabytes} << 20).fill(1); setTimeout(() => {}, 6e5)'`;

describe("execute", () => {
  it("ends a wrapper, its forks and a child that ignores SIGTERM at the time limit", async () => {
    const run = await shell(`echo $$; sleep 600 & echo $!; sh -c 'trap "" TERM; echo $$; sleep 600'`, { seconds: 1 });
    assertEquals([run.exceeded, run.stopped, run.failure], ["time", true, undefined]);
    await assertAllEnd(run.text, 3);
  });

  it(...onLinux("ends a descendant that left its session, its parent and its environment", async () => {
    const run = await shell(`(setsid env -i /bin/sh -c 'echo $$; exec sleep 600' &) | head -n 1`);
    await assertAllEnd(run.text, 1);
  }));

  it("does not wait for a background child that holds stdout", async () => {
    const run = await shell("sleep 600 & echo $!");
    assertEquals([run.exceeded, run.failure], [undefined, undefined]);
    await assertAllEnd(run.text, 1);
  });

  it("names the signal, also through a shell, and keeps the output so far", async () => {
    const run = await shell("echo out; echo err >&2; kill -SEGV $$");
    assertEquals([run.failure, run.text, run.stderr], ["killed by SIGSEGV", "out\n", "err\n"]);
    assertEquals((await shell("sh -c 'kill -ABRT $$'; exit $?")).failure, "killed by SIGABRT (exit code 134)");
  });

  it("takes much output on both streams while it feeds much input", async () => {
    const input = "0123456789\n".repeat(100000);
    const run = await shell(`awk '{ print; print | "cat >&2" }'`, {}, input);
    assert(run.text === input);
    assertMatch(run.stderr, /^0123456789\n[^]*\n\[\d+ characters left out\]\n0123456789\n/);
    assert(run.stderr.length < 100000);
  });

  it(...onLinux("never makes a program wait for its output to be read, however busy this process is", async () => {
    using folder = scratch();
    const flood = "head -c 8000000 /dev/zero";
    const running = shell(`${flood}; ${flood} >&2; : >${folder.join("done")}`);
    await new Promise((resolve) => setTimeout(resolve));
    for (const start = Date.now(); !existsSync(folder.join("done"));) {
      assert(Date.now() - start < 30_000, "it is waiting for us");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
    assertEquals((await running).stdout.length, 8000000);
  }));

  it("keeps the [DATA] lines from the middle of a long stderr", async () => {
    const noise = "yes noise | head -n 100000";
    assertStringIncludes((await shell(`(${noise}; echo "[DATA] x = 1"; ${noise}) >&2`)).stderr, "\n[DATA] x = 1\n");
  });

  it("stops endless output on either stream, keeping no more than the limit", async () => {
    for (const command of ["yes", "yes >&2", "cat /dev/zero >&2"]) {
      const run = await shell(command, { outputMegabytes: 2 });
      assertEquals(run.exceeded, "output");
      assert(run.stdout.length + run.stderr.length <= 2 << 20);
    }
  });

  it("survives a program that leaves a large input unread", async () => {
    const run = await shell("echo done", {}, "x".repeat(8 << 20));
    assertEquals([run.text, run.failure], ["done\n", undefined]);
  });

  it("adds up the memory of all the processes", async () => {
    const run = await shell(`${hog(150)} & ${hog(150)}; wait`, { megabytes: 300, seconds: 60 });
    assertEquals(run.exceeded, "memory");
    assert(run.megabytes > 300);
  });

  it(...onLinux("sees a peak that comes just before the end, every time", async () => {
    for (let i = 0; i < 5; i++) {
      const run = await shell("dd if=/dev/zero of=/dev/null bs=66M count=1", { megabytes: 64 });
      assertEquals(run.exceeded, "memory");
    }
  }));

  it(...onLinux("charges a small program with nothing of ours, nor of the one before it", async () => {
    await shell("dd if=/dev/zero bs=30M count=1", {}, "x".repeat(20 << 20));
    const { megabytes } = await shell("true");
    assert(megabytes > 0 && megabytes < 8, `${megabytes} MB`);
  }));

  it(...onLinux("counts the pages that forks share once", async () => {
    const forks =
      `vec($a, 60 << 20, 8) = 1; for (1..4) { fork or last } select undef, undef, undef, 0.4; 1 until wait < 0`;
    const { exceeded, megabytes } = await shell(`perl -e '${forks}'`, { megabytes: 100 });
    assert(!exceeded && megabytes > 60, `${megabytes} MB`);
  }));

  it(...onLinux("gives the CPU time of all the processes, orphans too, and none for sleep", async () => {
    const spin = "perl -e '1 while (times)[0] + (times)[1] < 0.1'";
    const busy = await shell(`${spin}; (${spin} &) | cat`);
    assert(busy.cpuSeconds! >= 0.19, `${busy.cpuSeconds} s`);
    const idle = await shell("sleep 0.3");
    assert(idle.seconds >= 0.3 && idle.cpuSeconds! < 0.1, `${idle.cpuSeconds} s`);
  }));

  it("passes on arguments, variables and the folder as they are, with no signal blocked", async () => {
    const odd = "é 'a'\n$b=\\";
    const script = 'printf "%s|" "$0" "$1" "$ODD" "${EMPTY-unset}" "$PWD"; kill -PIPE $$';
    const program = { argv: ["sh", "-c", script, odd, ""], environment: { ODD: odd, EMPTY: "" }, folder: "/usr" };
    const { stdout, failure } = await execute({ program, input: "", limits: NO_LIMITS });
    assertEquals([new TextDecoder().decode(stdout), failure], [`${odd}||${odd}||/usr|`, "killed by SIGPIPE"]);
  });

  it("lets a program open its three streams by name", async () => {
    const run = await shell("echo first; cat /dev/stdin >/dev/stdout; echo err >/dev/stderr", {}, "in\n");
    assertEquals([run.text, run.stderr], ["first\nin\n", "err\n"]);
  });

  it("throws for a program that cannot start, and runs the next", async () => {
    for (const program of [{ argv: ["/no/such/program"] }, { argv: ["true"], folder: "/no/such/folder" }]) {
      const message = `could not start ${program.argv[0]}: no such file`;
      await assertRejects(() => execute({ program, input: "", limits: NO_LIMITS }), SystemFailure, message);
    }
    assertEquals((await shell("echo next")).text, "next\n");
  });

  it("ends the program and rejects when it is aborted", async () => {
    const controller = new AbortController();
    let pid = "";
    const onStderr = (text: string) => (pid = text, controller.abort());
    const program = shellProgram("sleep 600 & echo $! >&2; wait");
    await assertRejects(() => execute({ program, input: "", limits: NO_LIMITS, signal: controller.signal, onStderr }));
    await assertAllEnd(pid, 1);
  });
});

import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { problem, run } from "./fixtures/problems.ts";

/** Says 1 and then 2, and scores the sum of the replies. `$PAIR` connects it to the solver. */
const TESTER = `use Socket; $| = 1;
$PAIR;
if (!fork) { open STDIN, "<&", $its_in; open STDOUT, ">&", $its_out; exec @ARGV }
close $_ for $its_in, $its_out;
for (1, 2) {
  syswrite $out, "$_\\n";
  my $reply = <$in>;
  if ($reply !~ /^\\d+\\n/) { print STDERR "[WA] bad reply\\n"; exit 0 }
  print $reply;
  $sum += $reply;
}
print STDERR "Score = $sum\\n";`;
const PIPES = "pipe $its_in, $out; pipe $in, $its_out";
const SOCKETS = "socketpair $its_in, $out, AF_UNIX, SOCK_STREAM, 0; socketpair $in, $its_out, AF_UNIX, SOCK_STREAM, 0";
const ECHO = "read a; echo $a; read b; echo $b";

function contest(pair = PIPES, more = {}) {
  const tester = ["perl", "-e", TESTER.replace("$PAIR", pair)];
  return problem({ kind: "ahc", goal: "maximize", tester, ...more }, { "in/0000.txt": "" });
}

async function talk(solver: string, limits = {}, pair?: string) {
  using folder = contest(pair);
  return await run(await folder.firstCase(), solver, limits);
}

describe("the relay between a tester and a solver", () => {
  for (const [what, pair] of [["pipes", PIPES], ["sockets", SOCKETS]]) {
    it(`keeps a transcript, and passes on the solver's end, over ${what}`, async () => {
      const { score, transcript } = await talk(ECHO, {}, pair);
      assertEquals([score, transcript], [3, "< 1\n> 1\n< 2\n> 2\n"]);
      const { verdict, message } = await talk("read a; echo $a", {}, pair);
      assertEquals([verdict, message], ["WA", "output: [WA] bad reply"]);
    });
  }

  it("suggests a flush when both sides wait", async () => {
    const { verdict, message, transcript } = await talk("perl -ne print", { seconds: 1 });
    assertEquals([verdict, transcript], ["TLE", "< 1\n"]);
    assertStringIncludes(message, "solver and tester were both waiting: flush stdout");
  });

  it("points out a reply without a line end", async () => {
    assertStringIncludes((await talk("read a; printf $a; read b", { seconds: 0.2 })).message, "has no line end");
  });

  it("suggests nothing for a solver that is busy, or sleeps of its own accord", async () => {
    for (const solver of ["read a; while :; do :; done", "read a; sleep 100"]) {
      const { verdict, message } = await talk(solver, { seconds: 0.4 });
      assertEquals(verdict, "TLE");
      assert(!message.includes("waiting"), message);
    }
  });

  it("runs the solver once for a tester that starts it twice", async () => {
    const tester = ["sh", "-c", 'echo "Score = $(echo 4 | "$@")$(echo 5 | "$@")" >&2', "sh"];
    using folder = contest(PIPES, { tester });
    assertEquals((await run(await folder.firstCase(), "cat")).score, 4);
  });

  it("blames a crash on the solver, though the tester then never ends", async () => {
    using folder = contest(PIPES, { tester: ["sh", "-c", 'sleep 100 | "$@"', "sh"], toolSeconds: 1 });
    assertEquals((await run(await folder.firstCase(), "exit 3")).verdict, "RE");
  });

  it("has the tester score a saved answer when vis only draws", async () => {
    using folder = contest(PIPES, { vis: ["sh", "-c", "echo '<svg/>' >vis.html"] });
    const testCase = await folder.firstCase();
    assertEquals(await testCase.problem.referee.check(testCase, "", "4\n5\n"), { verdict: "AC", score: 9 });
    assertEquals(await testCase.problem.referee.picture!(testCase, "", "4\n"), {
      markup: "<svg/>\n",
      score: undefined,
    });
  });
});

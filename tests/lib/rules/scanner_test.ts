import { assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Fault } from "../../../lib/rules/fault.ts";
import { Scanner } from "../../../lib/rules/scanner.ts";

function faultOf(text: string, read: (scanner: Scanner) => unknown) {
  const { line, message } = assertThrows(() => read(new Scanner(text)), Fault);
  return `${line}: ${message}`;
}

describe("Scanner", () => {
  it("refuses anything but an integer, naming the token and its line", () => {
    for (const token of ["nan", "1e3", "0x10", "1.0", "1,000", "1_0", "--1", "-", "Infinity", "１"]) {
      const fault = faultOf(`\r\n\n ${token}\n`, (scanner) => scanner.int("N", 0, 5000));
      assertEquals(fault, `3: N is "${token}", expected an integer from 0 to 5000`);
    }
    const long = "1".repeat(30);
    assertEquals(faultOf(long, (scanner) => scanner.int("N", 0, 9)), `1: N is ${long}, expected 0 to 9`);
  });

  it("takes a plus sign and leading zeros, except where testlib would not", () => {
    for (const [token, value] of [["+5", 5], ["05", 5], ["-0", 0]] as const) {
      assertEquals(new Scanner(token).int("N", 0, 9), value);
      assertThrows(() => new Scanner(token).plainInt("N", 0, 9), Fault, `N is "${token}"`);
    }
  });

  it("reads decimals, but not their look-alikes", () => {
    assertEquals(["1.5", "-.5", "2e2"].map((token) => new Scanner(token).float("x", -1, 999)), [1.5, -0.5, 200]);
    for (const token of ["nan", "inf", "0x1", "1e999", "1,5", "."]) {
      assertThrows(() => new Scanner(token).float("x", -1, 999), Fault, token);
    }
  });

  it("blames the last line with text when something is missing", () => {
    const fault = faultOf("1\n2\n\n\n", (scanner) => [1, 2, 3].map(() => scanner.int("a cell", 0, 9)));
    assertEquals(fault, "2: a cell is missing, expected an integer from 0 to 9");
  });

  it("spells out invisible characters and cuts long tokens", () => {
    const read = (scanner: Scanner) => scanner.word("it", ["L", "R"]);
    assertEquals(faultOf("L\u00a0\x1b", read), '1: it is "L\\u00a0\\u001b", expected L or R');
    assertEquals(faultOf("x".repeat(1e6), read), `1: it is "${"x".repeat(40)}…", expected L or R`);
  });

  it("wants single spaces between fields, and forgives only trailing blanks", () => {
    assertEquals(new Scanner("1 2 \t\r\n").fields("the move", 2).int("row", 0, 9), 1);
    for (const line of ["1  2", " 1 2", "1\t2", "1", "1 2 3", "\n1 2", "1 2\t3"]) {
      assertThrows(() => new Scanner(line).fields("the move", 2), Fault, "2 fields split by single spaces");
    }
    assertEquals(
      faultOf("1\n", (scanner) => [1, 2].map(() => scanner.fields("the move", 1))),
      "2: the move is missing",
    );
  });

  it("knows whether more text could have changed a read", () => {
    const ranOut = (text: string) => {
      const scanner = new Scanner(text);
      scanner.int("N", 0, 99);
      return scanner.ranOut;
    };
    assertEquals([ranOut("1"), ranOut("1\n")], [true, false]);
  });
});

import { assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { commandFor } from "../../../tools/problem/source_files.ts";
import { needs } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";

function printed([program, ...args]: string[]) {
  return new TextDecoder().decode(new Deno.Command(program, { args }).outputSync().stdout);
}

describe("a program in another language", () => {
  it(...needs(["javac"], "is compiled before it is timed if it is Java, whatever its file is called", () => {
    const main = "public class Main { public static void main(String[] a) { System.out.println(new Word().text); } }";
    using folder = scratch({
      "a 1.java": `class Word { String text = "first"; }\n${main}`,
      "b.java": "class B { int }",
    });
    const command = commandFor(folder.join("a 1.java"));
    Deno.removeSync(folder.join("a 1.java"));
    assertEquals(printed(command), "first\n");
    assertThrows(() => commandFor(folder.join("b.java")), Error, "b.java:1: error");
  }));
});

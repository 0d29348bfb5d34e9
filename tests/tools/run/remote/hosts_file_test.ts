import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { UsageError } from "../../../../tools/base/errors.ts";
import { readHosts } from "../../../../tools/run/remote/hosts_file.ts";
import { scratch } from "../../../support/scratch.ts";

describe("a hosts file", () => {
  function read(text: string) {
    using folder = scratch({ hosts: text });
    return readHosts(folder.join("hosts"));
  }

  it("takes GNU parallel's forms of login", () => {
    const hosts = read("a\n\n 8/me@b:22 # big\n2/ssh -p 2222 c\n:\n");
    assertEquals(hosts.map(({ name, slots }) => [name, slots]), [
      ["a", undefined],
      ["me@b:22", 8],
      ["ssh -p 2222 c", 2],
      [":", undefined],
    ]);
    assert(hosts[2].login.startsWith("ssh -p 2222 -o BatchMode=yes"));
  });

  it("is refused with the line that is wrong", () => {
    for (const line of ["b c", "0/b", "-oProxyCommand=x", "a"]) {
      assertStringIncludes(assertThrows(() => read(`a\n${line}`), UsageError).message, `hosts:2: found "${line}"`);
    }
    assertThrows(() => read("# none"), UsageError, "no hosts");
  });
});

import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { publicUrl, sourceUrl } from "../../../tools/bundle/source_url.ts";
import { needs } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";
import { run } from "./run.ts";

describe("the address of Podium's source", () => {
  it("is a web page with no credentials, however the repository is named", () => {
    const addresses = [
      "git@example.org:me/podium.git",
      "git+ssh://git@example.org:2222/me/podium.git#abc",
      "https://me:secret@example.org/me/podium/?token=secret\n",
    ];
    for (const address of addresses) assertEquals(publicUrl(address), "https://example.org/me/podium");
  });

  it("is never a path or a private host", () => {
    const addresses =
      "/home/me/p ../p C:\\p file:///p work:me/p http://10.0.0.2/p https://git.corp/p http://localhost/p";
    assertEquals(addresses.split(" ").flatMap((address) => publicUrl(address) ?? []), []);
  });

  it(...needs(["git"], "comes from the clone or the package, and not from a repository around it", async () => {
    using folder = scratch({
      "package.json": "{}",
      "bare/package.json": "{}",
      "packed/package.json": '{ "repository": "https://example.org/packed" }',
    });
    await run(["git", "init", "--quiet", folder.path]);
    await run(["git", "-C", folder.path, "remote", "add", "origin", "git@example.org:cloned.git"]);
    assertEquals(
      [".", "packed", "bare"].map((name) => sourceUrl(folder.join(name))),
      ["https://example.org/cloned", "https://example.org/packed", undefined],
    );
  }));
});

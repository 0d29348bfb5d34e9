import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { NODE_SINCE } from "../../../../tools/compile/js/built_ins.ts";
import { POLYFILLS } from "../../../../tools/compile/js/polyfills.ts";
import { needs, pathOf } from "../../../support/needs.ts";
import { run } from "../../bundle/run.ts";

/** Prints the major version of Node, and which of the names on stdin it has. */
const PROBE = `
  const iterator = [].keys(), owners = [[], "", new Set(), new Map(), new Uint8Array(), new DataView(new ArrayBuffer()),
    new ArrayBuffer(), iterator];
  const has = ([owner, member]) => member === undefined ? owner in globalThis
    : (owner === "" ? owners : [owner === "iterator" ? iterator : globalThis[owner] || {}]).some((one) => member in Object(one));
  const names = require("fs").readFileSync(0, "utf8").split(" ");
  console.log(JSON.stringify([parseInt(process.versions.node), names.filter((name) => has(name.split(".")))]));`;

describe("the list of built-ins", () => {
  for (const node of ["node-15.8.0", "node"] as const) {
    it(...needs([node], `says what the real ${node} has`, async () => {
      // `node -e` has globals of its own, and a web API may come in the middle of a major version.
      const names = [...NODE_SINCE.keys()].filter((name) => !/^(__|crypto$)/.test(name));
      const [major, present] = JSON.parse((await run([pathOf(node)!, "-e", PROBE], names.join(" "))).stdout);
      const dated = names.filter((name) => NODE_SINCE.get(name) !== major);
      assertEquals(dated.filter((name) => present.includes(name) !== NODE_SINCE.get(name)! < major), []);
    }));
  }

  it("has each built-in that there is a polyfill for", () => {
    for (const name of POLYFILLS.keys()) assert(NODE_SINCE.has(name), name);
  });
});

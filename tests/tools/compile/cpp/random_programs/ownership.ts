// Lists of rows or of objects that each list seems to own, which the compiler may keep in the list's own cells. About
// half of the programs also do one thing that must rule that out, such as holding an item while the list grows.
import { small } from "./numbers.ts";
import { localName, type Scope } from "./scope.ts";
import { block } from "./syntax.ts";

/** Code for the items of one kind. */
interface Item {
  made(seed: string): string[];
  changed(of: string): string[];
  read(of: string): string;
}

const ITEMS: Item[] = [{
  made: (seed) => [`[${seed}, 2]`, `new Array(3).fill(${seed})`, `Array.from({ length: 2 }, (_, j) => j + ${seed})`],
  changed: (of) => [`${of}[total & 1] = total % 100`, `${of}.push(total % 7)`, `${of}[0]++`, `${of}.reverse()`],
  read: (of) => `(${of}[n & 1] + ${of}.length)`,
}, {
  made: (seed) => [`({ size: ${seed}, name: "new" })`],
  changed: (of) => [`${of}.size += 3`, `${of}.name = \`at \${total}\``],
  read: (of) => `(${of}.size + ${of}.name.length)`,
}, {
  made: (seed) => [`Array.from({ length: 2 }, () => ({ size: ${seed} }))`, `[{ size: 1 }, { size: ${seed} }]`],
  changed: (of) => [`${of}[total & 1].size++`, `${of}.push({ size: total % 5 })`],
  read: (of) => `(${of}[n & 1].size + ${of}.length)`,
}, {
  made: (seed) => [`\`\${${seed}}ab\`.split("")`, `[...\`x\${${seed}}\`]`, `new Array(2).fill("abcd"[${seed} & 3])`],
  changed: (of) => [`${of}[total & 1] = "#"`, `${of}.push(String.fromCharCode(total % 999))`, `${of}.sort()`],
  read: (of) => `(${of}[n & 1].charCodeAt(0) + ${of}.length)`,
}];

/** A function of a size `n` from 1 to 8, and a call of it. */
export function owner(scope: Scope): string {
  const { dice } = scope;
  const item = dice.pick(ITEMS);
  const literal = (seed: string) => dice.pick(item.made(seed));
  const made = () => dice.pick([literal("n"), "make(total % 9)", `(total & 1 ? make(1) : ${literal("5")})`]);
  const change = (of: string) => `${dice.pick([...item.changed(of), `touch(${of})`])};`;
  const use = (of: string) => `${change(of)}\nnote(${item.read(of)});`;
  const index = () => dice.pick(["0", "n - 1", "total % list.length"]);
  const any = () => dice.pick([`list[${index()}]`, `list[${index()}]`, `pick(${index()})`]);
  const grow = () => dice.pick(["grow();", `for (let k = 0; k < 9; k++) list.push(${made()});`]);
  const safe = [
    grow,
    () => use(any()),
    () => `const held = ${any()};\n${use("held")}\n${grow()}`,
    () => `const held = ${made()};\n${use("held")}\nlist.push(held);`,
    () => `for (const each of list) ${block(use("each"))}`,
    () => `list[${index()}] = ${made()};`,
    () => `note(+(${any()} === ${any()}));`,
    () => `note(${item.read(any())} + grow() + ${item.read(any())});`,
    () => `const held = ${any()};\nnote(${item.read("held")} + grow());`,
    () => `if (list.length > n) ${dice.pick(["list.shift()", "list.pop()", "list.length = n"])};`,
    () => "list = list.map((_, k) => make(k));",
  ];
  const unsafe = [
    () =>
      `const held = ${any()};\n${dice.pick([grow(), `list.forEach((_, k) => list[k] = make(k));`])}\n${use("held")}`,
    () => `let held = ${any()};\nfor (let i = 0; i < 3; i++) ${block(use("held"), `held = ${any()};`, grow())}`,
    () => `const held = ${any()};\nfor (let i = 0; i < 2; i++) ${block(use("held"), grow())}`,
    () => `const held = ${made()};\n${dice.pick(["list.push(held)", "add(held)", "list[0] = held"])};\n${use("held")}`,
    () =>
      `const held = ${made()};\n${dice.pick(["list.push(held, held)", "for (const k of [0, 1]) list.push(held)"])};`,
    () => `const held = ${made()}, box = [held];\nlist.push(held);\n${use("box[n >> 9]")}`,
    () => `const held = ${made()};\nlist.push(${dice.pick(["same(held)", "n ? held : make(0)"])});\n${use("held")}`,
    () => `const held = ${any()}, later = () => ${block(use("held"))};\nlater();\n${grow()}\nlater();`,
    () => `const run = (held: any) => ${block(grow(), use("held"))};\nrun(${any()});\nrun(${any()});`,
    () => `function* run() ${block(`const held = ${any()};`, "yield;", use("held"))}\nfor (const _ of run()) grow();`,
    () => `const held = ${any()};\ntry ${block(grow(), "throw 1;")} catch ${block(use("held"))}`,
    () => `const held = list.pop();\nlist.push(${made()});\n${use("held")}`,
    () => `const box = [${any()}];\n${grow()}\n${use("box[n >> 9]")}`,
    () => `const copy = ${dice.pick(["list.slice()", "[...list]", "list.filter(() => n)"])};\n${use("copy[0]")}`,
    () => `${dice.pick([`list.push(${any()})`, `list[0] = ${any()}`, `list.fill(${made()})`])};`,
    () => `list = new Array(n + 1).fill(${made()});`,
    () => `const held = ${any()};\nlist.${dice.pick(["reverse()", "sort(() => -1)"])};\n${use("held")}`,
    () => `for (const each of list) if (list.length < 40) ${block(grow(), use("each"))}`,
  ];
  const steps = [...dice.several(2, 5, () => dice.pick(safe)), ...dice.several(0, 1, () => dice.pick(unsafe))];
  const name = localName(scope, "owner");
  const body = block(
    "let total = 0;",
    "const note = (amount: number) => total = (total * 31 + amount) % 1000003;",
    `function make(k: number): any ${block(`return ${literal("k")};`)}`,
    dice.pick([
      "let list: any[] = Array.from({ length: n }, (_, k) => make(k));",
      `let list: any[] = [];\nfor (let k = 0; k < n; k++) list.push(${literal("k")});`,
      `let list: any[] = new Array(n);\nfor (let k = 0; k < n; k++) list[k] = ${literal("k")};`,
    ]),
    "function grow() { for (let k = 0; k < 9; k++) list.push(make(k)); return 1; }",
    `function touch(given: any) ${block(`${dice.pick(item.changed("given"))};`)}`,
    "function pick(k: number) { return list[k]; }",
    "function add(given: any) { list.push(given); }",
    "function same(given: any) { return given; }",
    ...dice.shuffled(steps).map((step) => block(step())),
    `for (const each of list) ${block(use("each"))}`,
    "return `${total} ${list.map((each) => " + item.read("each") + ")}`;",
  );
  return `function ${name}(n: number): string ${body}\nconsole.log(${name}(Math.abs(${small(scope)}) + 1));`;
}

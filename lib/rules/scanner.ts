import { Fault } from "./fault.ts";

const SHOWN_CHARACTERS = 40;
const INTEGER = /^[+-]?\d+$/;
const PLAIN_INTEGER = /^(0|-?[1-9]\d*)$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Text as an error message shows it: quoted, cut short, and with invisible characters spelled out. */
export function quoted(text: string): string {
  const shown = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
  return JSON.stringify(shown).replace(/(?! )[\p{C}\p{Z}]/gu, spelledOut);
}

/** A character as its `\u` escape. */
export function spelledOut(character: string): string {
  return `\\u${character.codePointAt(0)!.toString(16).padStart(4, "0")}`;
}

function isBlank(code: number): boolean {
  return code === 32 || code === 10 || code === 9;
}

/**
 * Reads an input or an answer by tokens or by lines. Each method takes the name of what it reads, and throws a `Fault`
 * that gives the name, what was found and what is allowed.
 */
export class Scanner {
  readonly #text: string;
  #position = 0;
  #line: number;
  #lastLine: number;
  #ranOut = false;

  constructor(text: string, firstLine = 1) {
    this.#text = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
    this.#line = this.#lastLine = firstLine;
  }

  /** The line, from 1, of what was last read. */
  get line(): number {
    return this.#lastLine;
  }

  /** Whether a read has met the end of the text, so that more text could have changed what it gave. */
  get ranOut(): boolean {
    return this.#ranOut;
  }

  /** An integer from `low` to `high`. A plus sign and leading zeros pass, as in Java and Rust. */
  int(name: string, low: number, high: number): number {
    return this.#number(name, low, high, INTEGER, "an integer");
  }

  /** An integer from `low` to `high`, without a plus sign, leading zeros or `-0`, as testlib demands. */
  plainInt(name: string, low: number, high: number): number {
    return this.#number(name, low, high, PLAIN_INTEGER, "a plainly written integer");
  }

  /** A decimal number from `low` to `high`. */
  float(name: string, low: number, high: number): number {
    return this.#number(name, low, high, DECIMAL, "a number");
  }

  /** Any token, or one of `allowed`. */
  word<Word extends string = string>(name: string, allowed?: readonly Word[]): Word {
    const expected = allowed?.join(" or ") ?? "a word";
    const token = this.#token() as Word;
    if (token === "") throw new Fault(`${name} is missing, expected ${expected}`, this.line);
    if (allowed?.includes(token) === false) {
      throw new Fault(`${name} is ${quoted(token)}, expected ${expected}`, this.line);
    }
    return token;
  }

  /**
   * The next line, which must hold exactly `count` fields with single spaces between them, as Topcoder's testers
   * demand. Read the fields from the scanner returned. Blanks at the end of the line pass if they match `padding`.
   */
  fields(name: string, count: number, padding: RegExp = /^/): Scanner {
    this.#lastLine = this.#line;
    const lineFeed = this.#text.indexOf("\n", this.#position);
    this.#ranOut ||= lineFeed < 0;
    if (this.#position >= this.#text.length) throw new Fault(`${name} is missing`, this.line);
    const next = lineFeed < 0 ? this.#text.length : lineFeed + 1;
    let end = next;
    while (end > this.#position && isBlank(this.#text.charCodeAt(end - 1))) end--;
    const text = this.#text.slice(this.#position, end);
    const blanks = this.#text.slice(end, lineFeed < 0 ? next : lineFeed);
    this.#position = next;
    this.#line++;
    const fields = text.split(" ", count + 1);
    if (fields.length !== count || fields.includes("") || text.includes("\t")) {
      const expected = count === 1 ? "one field and no blank before it" : `${count} fields split by single spaces`;
      throw new Fault(`${name} is ${quoted(text)}, expected ${expected}`, this.line);
    }
    if (!padding.test(blanks)) {
      throw new Fault(`${name} ends with ${quoted(blanks)}, expected the end of the line`, this.line);
    }
    return new Scanner(text, this.line);
  }

  /** Whether nothing but blanks is left. */
  atEnd(): boolean {
    let position = this.#position;
    while (isBlank(this.#text.charCodeAt(position))) position++;
    this.#ranOut ||= position >= this.#text.length;
    return position >= this.#text.length;
  }

  /** Skips what is left, for a contest that ignores text after a complete answer. */
  skipRest(): void {
    this.#ranOut = true;
    this.#position = this.#text.length;
  }

  #number(name: string, low: number, high: number, form: RegExp, kind: string): number {
    const token = this.#token();
    const value = Number(token);
    if (!form.test(token)) {
      const found = token === "" ? "missing" : quoted(token);
      throw new Fault(`${name} is ${found}, expected ${kind} from ${low} to ${high}`, this.line);
    }
    if (!(value >= low && value <= high)) {
      const found = token.length > SHOWN_CHARACTERS ? quoted(token) : token;
      throw new Fault(`${name} is ${found}, expected ${low} to ${high}`, this.line);
    }
    return value === 0 ? 0 : value;
  }

  /** The next token; "" at the end. */
  #token(): string {
    const text = this.#text;
    while (isBlank(text.charCodeAt(this.#position))) {
      if (text[this.#position++] === "\n") this.#line++;
    }
    const start = this.#position;
    while (this.#position < text.length && !isBlank(text.charCodeAt(this.#position))) this.#position++;
    this.#ranOut ||= this.#position >= text.length;
    if (this.#position > start) this.#lastLine = this.#line;
    return text.slice(start, this.#position);
  }
}

/** The grammar of JSON. */
import { hexAt } from "./encoding.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

export function parseJson(text: string): Any {
  const parser = new Parser(text);
  const value = parser.value();
  if (parser.peek() !== "") parser.fail();
  return value;
}

class Parser {
  $text: string;
  $at = 0;

  constructor(text: string) {
    this.$text = text;
  }

  fail(): never {
    const letter = this.letter();
    if (letter === "") native.fail(Failure.SyntaxError, "Unexpected end of JSON input");
    native.fail(Failure.SyntaxError, `Unexpected token '${letter}' in JSON at position ${this.$at}`);
  }

  /** The next letter, or "" at the end. */
  letter(): string {
    return this.$at < this.$text.length ? native.item(this.$text, this.$at) : "";
  }

  /** Goes past the letters whose codes pass `test`. */
  skip(test: (code: number) => boolean): void {
    const text = this.$text;
    let at = this.$at;
    while (at < text.length && test(native.codeAt(text, at))) at++;
    this.$at = at;
  }

  /** The next letter that is not white space. */
  peek(): string {
    if (this.$at < this.$text.length && native.codeAt(this.$text, this.$at) <= 32) this.skipBlanks();
    return this.letter();
  }

  skipBlanks(): void {
    this.skip((code) => code === 32 || code === 10 || code === 13 || code === 9);
  }

  take(word: string): boolean {
    const isThere = native.hasAt(this.$text, word, this.$at);
    if (isThere) this.$at += word.length;
    return isThere;
  }

  takeToken(token: string): boolean {
    return this.peek() === token && this.take(token);
  }

  expect(token: string): void {
    if (!this.takeToken(token)) this.fail();
  }

  value(): Any {
    const first = this.peek();
    if (first === '"') return this.string();
    if (first <= "9") return this.number();
    if (this.take("[")) return this.array();
    if (this.take("{")) return this.object();
    if (this.take("true")) return true;
    if (this.take("false")) return false;
    return this.take("null") ? null : this.fail();
  }

  array(): Any[] {
    const items: Any[] = [];
    if (this.takeToken("]")) return items;
    do native.push(items, this.value()); while (this.takeToken(","));
    this.expect("]");
    return items;
  }

  object(): Any {
    const object = {};
    if (this.takeToken("}")) return object;
    do {
      const key = this.string();
      this.expect(":");
      native.setOwn(object, key, this.value());
    } while (this.takeToken(","));
    this.expect("}");
    return object;
  }

  number(): number {
    const start = this.$at;
    this.take("-");
    if (!this.take("0")) this.digits();
    if (this.take(".")) this.digits();
    if (this.take("e") || this.take("E")) {
      if (!this.take("+")) this.take("-");
      this.digits();
    }
    return +native.part(this.$text, start, this.$at);
  }

  digits(): void {
    const start = this.$at;
    this.skip((code) => code >= 48 && code <= 57);
    if (this.$at === start) this.fail();
  }

  string(): string {
    this.expect('"');
    let result = "";
    for (;;) {
      const start = this.$at;
      // Up to a quote, a backslash or a control character.
      this.skip((code) => code >= 32 && code !== 34 && code !== 92);
      result += native.part(this.$text, start, this.$at);
      if (this.take('"')) return result;
      if (!this.take("\\")) this.fail();
      result += this.escape();
    }
  }

  escape(): string {
    if (this.take("u")) {
      const code = hexAt(this.$text, this.$at) * 256 + hexAt(this.$text, this.$at + 2);
      if (Number.isNaN(code)) this.fail();
      this.$at += 4;
      return native.fromCharCode(code);
    }
    const index = native.indexOf('"\\/bfnrt', this.letter(), 0);
    if (index < 0 || this.letter() === "") this.fail();
    this.$at++;
    return native.item('"\\/\b\f\n\r\t', index);
  }
}

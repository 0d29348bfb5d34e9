/**
 * `Symbol`. A symbol is known by its text: `Symbol.iterator` for a well-known one, `for:key` for one in the registry,
 * and for any other a serial number, with `:description` after it if it has one.
 */
import { unboxed } from "./conversions.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

let count = 0;

function descriptionOf(symbol: symbol): string | undefined {
  const text = native.symbolText(symbol);
  const colon = native.indexOf(text, ":", 0);
  if (colon >= 0) return native.part(text, colon + 1, text.length);
  return native.hasAt(text, "Symbol.", 0) ? text : undefined;
}

/** SymbolDescriptiveString. */
export function symbolName(symbol: symbol): string {
  return `Symbol(${descriptionOf(symbol) ?? ""})`;
}

export class Symbol {
  static readonly iterator = native.symbol("Symbol.iterator");
  static readonly asyncIterator = native.symbol("Symbol.asyncIterator");
  static readonly hasInstance = native.symbol("Symbol.hasInstance");
  static readonly isConcatSpreadable = native.symbol("Symbol.isConcatSpreadable");
  static readonly match = native.symbol("Symbol.match");
  static readonly matchAll = native.symbol("Symbol.matchAll");
  static readonly replace = native.symbol("Symbol.replace");
  static readonly search = native.symbol("Symbol.search");
  static readonly split = native.symbol("Symbol.split");
  static readonly species = native.symbol("Symbol.species");
  static readonly toPrimitive = native.symbol("Symbol.toPrimitive");
  static readonly toStringTag = native.symbol("Symbol.toStringTag");
  static readonly unscopables = native.symbol("Symbol.unscopables");
  static readonly dispose = native.symbol("Symbol.dispose");
  static readonly asyncDispose = native.symbol("Symbol.asyncDispose");

  constructor() {
    native.fail(Failure.TypeError, "Symbol is not a constructor");
  }

  static $call(description?: Any): symbol {
    return native.symbol(description === undefined ? `${++count}` : `${++count}:${description}`);
  }

  static for(key: Any): symbol {
    return native.symbol(`for:${key}`);
  }

  static keyFor(symbol: Any): string | undefined {
    if (typeof symbol !== "symbol") native.fail(Failure.TypeError, "The argument is not a symbol");
    return native.hasAt(native.symbolText(symbol), "for:", 0) ? descriptionOf(symbol) : undefined;
  }

  get description(): string | undefined {
    return descriptionOf(unboxed(this, "symbol"));
  }

  toString(): string {
    return symbolName(unboxed(this, "symbol"));
  }

  valueOf(): symbol {
    return unboxed(this, "symbol");
  }

  [native.symbol("Symbol.toPrimitive")](): symbol {
    return unboxed(this, "symbol");
  }

  get [native.symbol("Symbol.toStringTag")](): string {
    return "Symbol";
  }
}

/**
 * WebAssembly has one untyped memory, so after any store a C++ compiler must load every value again. This marks each
 * access to an object's field with a number for that field, from which the runtime makes a C++ type of its own.
 * The mark rides in the access's constant offset, which is made so large that adding any real address to it would
 * overflow. Binaryen's optimiser therefore leaves it alone.
 *
 * @module
 */
import binaryen from "assemblyscript/binaryen";

/** No object may lie below this address. */
export const MEMORY_BASE: number = 2 ** 20;
const MARKED = 2 ** 32 - MEMORY_BASE;
/** Fields that lie further into their object than this, or that come after the last tag, are left unmarked. */
const TAG_UNIT = 512;
const TAG_COUNT = MEMORY_BASE / TAG_UNIT;

/** The library's other classes are views of raw memory, which it also reaches under other names. */
const ACCESSOR = /^(?:~lib\/(?:array\/Array<.*>|arraybuffer\/ArrayBufferView)|(?!~lib\/)(.*))#[gs]et:([^#]+)$/;

const ARRAY_READ = /^~lib\/array\/Array<.*>#__uget$/;

/** Splits the offset of a marked access. Returns `undefined` for any other. */
export function untag(offset: number): { tag: number; offset: number } | undefined {
  if (offset >= MARKED) return { tag: Math.floor((offset - MARKED) / TAG_UNIT), offset: offset % TAG_UNIT };
}

/** Marks the access in each of the one-line functions that the compiler makes to get or set a field. */
export function tagFields(module: binaryen.Module): void {
  // Tag 1 is the address of an array's elements, which the C++ runtime reads too.
  const tags = new Map([["the elements of plain arrays", 0], ["4 ", 1]]);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const { name, body } = binaryen.getFunctionInfo(module.getFunctionByIndex(index));
    if (ARRAY_READ.test(name)) tagArrayRead(body);
    const accessor = ACCESSOR.exec(name);
    const access = accessor && body ? fieldAccess(body) : undefined;
    if (!access) continue;
    const offset = Number(access.offset);
    // The library casts between its array classes, so its fields are told apart by position alone.
    const field = `${offset} ${accessor![1] === undefined ? "" : accessor![2]}`;
    if (!tags.has(field)) tags.set(field, tags.size);
    if (offset < TAG_UNIT && tags.size < TAG_COUNT) {
      access.offset = MARKED + tags.get(field)! * TAG_UNIT + offset;
    }
  }
}

/** Stores to plain arrays stay untagged and so may touch anything; a read need only be told apart from other stores. */
function tagArrayRead(expression: number): void {
  const { Block, Load, Return } = binaryen as unknown as Wrappers;
  const id = binaryen.getExpressionId(expression);
  if (id === binaryen.BlockId) Block(expression).children.forEach(tagArrayRead);
  else if (id === binaryen.ReturnId) tagArrayRead(Return(expression).value);
  else if (id === binaryen.LoadId) Load(expression).offset = MARKED;
}

/** Binaryen's wrappers around an expression, which its type declarations leave out. */
interface Wrappers {
  Block(expression: number): { children: number[] };
  Return(expression: number): { value: number };
  Load(expression: number): { ptr: number; offset: number };
  Store(expression: number): { ptr: number; offset: number };
}

function fieldAccess(expression: number): { offset: number } | undefined {
  const { Block, Load, Store } = binaryen as unknown as Wrappers;
  const id = binaryen.getExpressionId(expression);
  if (id === binaryen.BlockId) return Block(expression).children.slice(0, 1).map(fieldAccess)[0];
  const access = id === binaryen.LoadId ? Load(expression) : id === binaryen.StoreId ? Store(expression) : undefined;
  return access && binaryen.getExpressionId(access.ptr) === binaryen.LocalGetId ? access : undefined;
}

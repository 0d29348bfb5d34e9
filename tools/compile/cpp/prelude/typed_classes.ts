/** The classes of typed arrays. */
import type { Any } from "./native.ts";
import { create, TypedArray } from "./typed_array.ts";

export class Int8Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("Int8Array", source, offset, length);
  }
}

export class Uint8Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("Uint8Array", source, offset, length);
  }
}

export class Uint8ClampedArray extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("Uint8ClampedArray", source, offset, length);
  }
}

export class Int16Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 2;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("Int16Array", source, offset, length);
  }
}

export class Uint16Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 2;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("Uint16Array", source, offset, length);
  }
}

export class Int32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("Int32Array", source, offset, length);
  }
}

export class Uint32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("Uint32Array", source, offset, length);
  }
}

export class Float32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("Float32Array", source, offset, length);
  }
}

export class Float64Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 8;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("Float64Array", source, offset, length);
  }
}

export class BigInt64Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 8;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("BigInt64Array", source, offset, length);
  }
}

export class BigUint64Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 8;

  constructor(source?: Any, offset?: Any, length?: Any) {
    super();
    return create("BigUint64Array", source, offset, length);
  }
}

// A value whose kind is known only when the program runs.

// A String or a Function lies in `bits` and `extra`. A typed array, and a bigint that needs more than 64 bits, lie on
// the heap. `is_indirect` tells such a bigint, and a rope.
struct Value {
  u64 bits;
  int extra;
  short is_indirect, kind;
  INLINE Value(Nullish nothing = {}) : bits(), extra(), is_indirect(), kind(nothing.kind) {}
};
template <> struct OrUndefined<Value> {
  using Type = Value;
};
INLINE u64 tag_of(Value value) { return value.kind; }

template <class T> INLINE void pack(Value& to, T value) {
  if constexpr (sizeof value > 8) to.bits = u64(make(value));
  else memcpy(&to.bits, &value, sizeof value);
}
template <class T> INLINE void unpack(Value from, T& value) {
  memcpy((void*)&value, sizeof value > 8 ? (void*)from.bits : &from.bits, sizeof value);
}
INLINE void pack(Value& to, String text) {
  to.bits = u64(text.start);
  to.extra = text.size;
  to.is_indirect = text.is_rope;
}
INLINE void unpack(Value from, String& text) { text = {(char16_t*)from.bits, from.extra, from.is_indirect}; }
INLINE void pack(Value& to, Function function) {
  to.bits = u64(function.scope);
  to.extra = function.code;
}
INLINE void unpack(Value from, Function& function) { function = {from.extra, (void*)from.bits}; }
INLINE void pack(Value& to, BigInt value) {
  to.is_indirect = !value.fits_i64();
  to.bits = to.is_indirect ? u64(make(value)) : u64(value);
}
INLINE void unpack(Value from, BigInt& value) {
  value = from.is_indirect ? *(BigInt*)from.bits : BigInt(i64(from.bits));
}

template <class T> INLINE Value box(int kind, T value) {
  if (is_nullish(value)) return nullish(value);
  Value boxed;
  boxed.kind = kind;
  pack(boxed, value_of(value));
  return boxed;
}
template <class T> INLINE T unbox(Value boxed) {
  decltype(value_of(*(T*)nullptr)) value;
  if constexpr (is_maybe<T>) {
    if (is_nullish(boxed)) return nullish(boxed);
  }
  unpack(boxed, value);
  return value;
}

INLINE bool operator==(Value a, Value b) {
  if (a.kind != b.kind) return false;
  if (a.kind == NUMBER) return unbox<double>(a) == unbox<double>(b);
  if (a.kind == STRING || a.kind == SYMBOL) return unbox<String>(a) == unbox<String>(b);
#if USES(BigInt)
  if (a.kind == BIGINT) return unbox<BigInt>(a) == unbox<BigInt>(b);
#endif
  if (a.kind >= TYPED) return !memcmp((void*)a.bits, (void*)b.bits, 16);
  return a.bits == b.bits && a.extra == b.extra;
}

INLINE bool truthy(Value value) {
  if (value.kind == NUMBER) return truthy(unbox<double>(value));
  return value.kind == STRING ? value.extra : value.kind > STRING || value.bits;
}

// These two take only primitives.
String text(Value value, HERE) {
  if (value.kind == STRING) return unbox<String>(value);
  if (value.kind == NUMBER) return text(unbox<double>(value));
#if USES(BigInt)
  if (value.kind == BIGINT) return text(unbox<BigInt>(value));
#endif
  if (value.kind == SYMBOL) throw_error(TYPE_ERROR, "Cannot convert a Symbol value to a string", line);
  return value.kind == BOOLEAN ? text(unbox<bool>(value)) : text(nullish(value));
}
INLINE double number(Value value, HERE) {
  if (value.kind == NUMBER) return unbox<double>(value);
  if (value.kind == STRING) return number(unbox<String>(value));
  if (value.kind == BIGINT) throw_error(TYPE_ERROR, "Cannot convert a BigInt value to a number", line);
  if (value.kind == SYMBOL) throw_error(TYPE_ERROR, "Cannot convert a Symbol value to a number", line);
  return value.kind == BOOLEAN ? value.bits : numeric(nullish(value));
}

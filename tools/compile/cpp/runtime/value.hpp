// A value whose kind is known only when the program runs.

// Every number in it is a double, and every bigint a BigInt. Kinds from REFERENCE on are compared by identity.
struct Value {
  enum Kind { BOOLEAN = 2, NUMBER, BIGINT, STRING, REFERENCE };
  State state;
  char kind;
  u64 bits[2];
  Value(Nullish nothing = {}) : state(nothing.state), kind(nothing.state), bits() {}
  template <class T> Value(int kind, T value) : state(IS_PRESENT), kind(kind), bits() {
    static_assert(sizeof value <= sizeof bits);
    memcpy(bits, &value, sizeof value);
    if constexpr (std::is_pointer_v<T>) if (!is_present(value)) *this = Nullish{state_of(value)};
  }
  template <class T> Value(int kind, Maybe<T> maybe) : Value(Nullish{maybe.state}) {
    if (is_present(maybe)) *this = Value(kind, maybe.value);
  }
};
template <class T> INLINE T as(Value value) {
  T result;
  memcpy((void*)&result, value.bits, sizeof result);
  return result;
}
template <class T> INLINE Optional<T> as_optional(Value value) {
  return is_present(value) ? Optional<T>(as<T>(value)) : Optional<T>(Nullish{value.state});
}

bool operator==(Value a, Value b) {
  if (a.kind != b.kind) return false;
  if (a.kind == Value::NUMBER) return as<double>(a) == as<double>(b);
  if (a.kind == Value::STRING) return as<String>(a) == as<String>(b);
  if (a.kind == Value::BIGINT) return as<BigInt>(a) == as<BigInt>(b);  // with BigInt
  return a.bits[0] == b.bits[0] && a.bits[1] == b.bits[1];
}
bool operator!=(Value a, Value b) { return !(a == b); }
bool truthy(Value value) {
  if (value.kind == Value::NUMBER) return truthy(as<double>(value));
  if (value.kind == Value::STRING) return as<String>(value).size;
  return value.kind >= Value::REFERENCE || value.bits[0] || value.bits[1];
}
// Only of a primitive.
String text(Value value) {
  if (value.kind == Value::STRING) return as<String>(value);
  if (value.kind == Value::NUMBER) return text(as<double>(value));
  if (value.kind == Value::BIGINT) return text(as<BigInt>(value));  // with BigInt
  return value.kind == Value::BOOLEAN ? text(as<bool>(value)) : text(Nullish{value.state});
}

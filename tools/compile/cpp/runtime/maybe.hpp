// undefined, null, and what is absent: a hole, or a property that is not there.

enum Kind {
  UNDEFINED,
  NULL_,
  ABSENT,
  BOOLEAN,
  NUMBER,
  BIGINT,
  STRING,
  SYMBOL,
  FUNCTION,
  OBJECT,
  ARRAY,
  DESCRIPTOR,
  TABLE,
  PATTERN,
  SINGLETON,
  TYPED
};

struct Nullish {
  char kind;
};
constexpr Nullish undefined = {UNDEFINED};
constexpr Nullish null = {NULL_};
constexpr Nullish absent = {ABSENT};
bool operator==(Nullish a, Nullish b) { return a.kind == b.kind; }

// The first of three values that the leading bytes of a T never have, or 1 if there are none.
template <class T, class = void> constexpr u64 niche_of = !std::is_pointer_v<T>;
template <class T> constexpr u64 niche_of<T, decltype(void(T::NICHE))> = T::NICHE;
template <> constexpr u64 niche_of<bool> = 2;
template <> constexpr u64 niche_of<int> = 1u << 31;
template <> constexpr u64 niche_of<i64> = 1ULL << 63;
// A signalling NaN, which no arithmetic gives.
template <> constexpr u64 niche_of<double> = 0xfff4ULL << 48;

template <bool> struct Flag {};
template <> struct Flag<true> {
  char flag = BOOLEAN;
};

template <class T> struct Maybe : Flag<niche_of<T> == 1> {
  using Bits = std::conditional_t<sizeof(T) == 1, char, std::conditional_t<niche_of<T> == 1u << 31, unsigned, u64>>;
  std::conditional_t<niche_of<T> == 2, char, T> held;
  constexpr INLINE Maybe(T value) : held(value) {}
  INLINE Maybe(Nullish nothing = {}) : held() {
    Bits bits = niche_of<T> + nothing.kind;
    if constexpr (niche_of<T> == 1) this->flag = bits - 1;
    else memcpy((void*)&held, &bits, sizeof bits);
  }
  template <class U> INLINE explicit Maybe(Maybe<U> other)
      : Maybe(other.tag() > ABSENT ? Maybe(T(other.value())) : Maybe(Nullish{char(other.tag())})) {}
  INLINE T value() const { return held; }
  // Its Kind if it is nullish, and otherwise more.
  INLINE u64 tag() const {
    Bits bits;
    if constexpr (niche_of<T> == 1) return this->flag;
    else memcpy(&bits, &held, sizeof bits);
    return niche_of<T> == 2 ? (bits - 2) & 7 : Bits(bits - niche_of<T>);
  }
};
template <class T> constexpr Layout layout_of<Maybe<T>> = layout_of<T>;

template <class T> struct OrUndefined {
  using Type = Maybe<T>;
};
template <class T> struct OrUndefined<Maybe<T>> {
  using Type = Maybe<T>;
};
template <> struct OrUndefined<Nullish> {
  using Type = Nullish;
};
// The type that holds a T or undefined.
template <class T> using Optional = typename OrUndefined<T>::Type;

template <class T> INLINE u64 tag_of(T) { return BOOLEAN; }
template <class T> INLINE u64 tag_of(Maybe<T> maybe) { return maybe.tag(); }
INLINE u64 tag_of(Nullish nothing) { return nothing.kind; }
template <class T> INLINE T value_of(T value) { return value; }
template <class T> INLINE T value_of(Maybe<T> maybe) { return maybe.value(); }
template <class T> constexpr bool can_be_absent = std::is_same_v<Optional<T>, T>;

template <class T> INLINE bool is(T value, unsigned kinds) { return tag_of(value) < 32 && kinds >> tag_of(value) & 1; }
template <class T> INLINE bool is_undefined(T value) { return tag_of(value) == UNDEFINED; }
template <class T> INLINE bool is_null(T value) { return tag_of(value) == NULL_; }
template <class T> INLINE bool is_absent(T value) { return tag_of(value) == ABSENT; }
template <class T> INLINE bool is_nullish(T value) { return tag_of(value) <= ABSENT; }
template <class T> INLINE bool is_present(T value) { return tag_of(value) > ABSENT; }
template <class T> INLINE Nullish nullish(T value) { return {char(tag_of(value))}; }
template <class T> INLINE T defined(T value) {
  if constexpr (can_be_absent<T>) return is_absent(value) ? T(undefined) : value;
  else return value;
}

template <class T> INLINE T expect(T value, HERE) {
  guess(tag_of(value) & ~u64(ABSENT), line);
  return value;
}
template <class T> INLINE auto must(T value, HERE) { return value_of(expect(value, line)); }

template <class T> constexpr bool is_maybe = false;
template <class T> constexpr bool is_maybe<Maybe<T>> = true;
template <class A, class B> using IfMaybe = std::enable_if_t<is_maybe<A> || is_maybe<B>, bool>;
#if USES(Maybe)
template <class A, class B> INLINE IfMaybe<A, B> operator==(A a, B b) {
  if constexpr (std::is_same_v<A, Nullish> || std::is_same_v<B, Nullish>) return tag_of(a) == tag_of(b);
  else return is_present(a) && is_present(b) ? value_of(a) == value_of(b) : min(tag_of(a), 3u) == min(tag_of(b), 3u);
}
// Nothing is less or greater than undefined.
template <class A, class B> INLINE IfMaybe<A, B> operator<(A a, B b) {
  return is_present(a) && is_present(b) && value_of(a) < value_of(b);
}
template <class A, class B> INLINE bool operator<=(A a, B b) {
  if constexpr (is_maybe<A> || is_maybe<B>) return is_present(a) && is_present(b) && value_of(a) <= value_of(b);
  else return !(b < a);
}
#else
template <class A, class B> INLINE bool operator<=(A a, B b) { return !(b < a); }
#endif
// Each type here defines only == and <.
template <class A, class B> INLINE bool operator!=(A a, B b) { return !(a == b); }
template <class A, class B> INLINE bool operator>(A a, B b) { return b < a; }
template <class A, class B> INLINE bool operator>=(A a, B b) { return b <= a; }

// Equality as Map, Set and `includes` have it: NaN is the same as NaN.
template <class A, class B> INLINE bool same(A a, B b) { return a == b || (!(a == a) && !(b == b)); }

template <class T> INLINE bool truthy(T value) {
  if constexpr (is_number<T>) return value < 0 || value > 0;
  else return is_present(value);
}
template <class T> INLINE bool truthy(Maybe<T> maybe) { return is_present(maybe) && truthy(maybe.value()); }

// Which function it is, and the variables that it has captured.
struct Function {
  static constexpr u64 NICHE = 1u << 31;
  int code;
  void* scope;
  bool operator==(Function other) const { return code == other.code && scope == other.scope; }
};

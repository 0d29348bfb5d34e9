// undefined and null. Beside an object they are the pointers 0 and 1; beside anything else they make a Maybe.

enum State : char { IS_UNDEFINED, IS_NULL, IS_PRESENT };

struct Nullish {
  State state;
  template <class T> operator T*() const { return (T*)size_t(state); }
};
constexpr Nullish undefined = {IS_UNDEFINED};
constexpr Nullish null = {IS_NULL};

template <class T> struct Maybe {
  State state;
  T value;
  Maybe(Nullish nothing = {}) : state(nothing.state), value() {}
  Maybe(T value) : state(IS_PRESENT), value(value) {}
  template <class U> explicit Maybe(Maybe<U> other) : state(other.state), value(T(other.value)) {}
};

struct Value;
template <class T> struct OrUndefined { using Type = std::conditional_t<std::is_pointer_v<T>, T, Maybe<T>>; };
template <class T> struct OrUndefined<Maybe<T>> { using Type = Maybe<T>; };
template <> struct OrUndefined<Nullish> { using Type = Nullish; };
template <> struct OrUndefined<Value> { using Type = Value; };  // with Value
// The type that holds a T or undefined.
template <class T> using Optional = typename OrUndefined<T>::Type;

template <class T> INLINE State state_of(T* object) { return State(min<size_t>(size_t(object), IS_PRESENT)); }
template <class T> INLINE auto state_of(const T& maybe) -> decltype(State(maybe.state)) { return maybe.state; }
template <class T> INLINE bool is_undefined(const T& value) { return state_of(value) == IS_UNDEFINED; }
template <class T> INLINE bool is_null(const T& value) { return state_of(value) == IS_NULL; }
template <class T> INLINE bool is_present(const T& value) { return state_of(value) >= IS_PRESENT; }

template <class T> INLINE T value_of(T value) { return value; }
template <class T> INLINE T value_of(Maybe<T> maybe) { return maybe.value; }
template <class T> INLINE auto must(T value, HERE) {
  if (RARELY(!is_present(value))) stop(is_null(value) ? "a value is null here" : "a value is undefined here", line);
  return value_of(value);
}
template <class T> INLINE T defined(T value, HERE) {
  if (RARELY(is_undefined(value))) stop("a value is undefined here", line);
  return value;
}
template <class T, class U> INLINE T value_or(Maybe<U> maybe, T other) {
  return is_present(maybe) ? T(maybe.value) : other;
}

template <class A, class B> INLINE bool operator==(Maybe<A> a, Maybe<B> b) {
  return a.state == b.state && (a.state != IS_PRESENT || a.value == b.value);
}
template <class A, class B> INLINE bool operator==(Maybe<A> a, B b) { return a.state == IS_PRESENT && a.value == b; }
template <class A, class B> INLINE bool operator==(A a, Maybe<B> b) { return b.state == IS_PRESENT && a == b.value; }
template <class A, class B> INLINE bool operator!=(Maybe<A> a, Maybe<B> b) { return !(a == b); }
template <class A, class B> INLINE bool operator!=(Maybe<A> a, B b) { return !(a == b); }
template <class A, class B> INLINE bool operator!=(A a, Maybe<B> b) { return !(a == b); }
bool operator==(Nullish a, Nullish b) { return a.state == b.state; }
bool operator!=(Nullish a, Nullish b) { return a.state != b.state; }

// Nothing is less or greater than undefined.
template <class T> constexpr bool is_maybe = false;
template <class T> constexpr bool is_maybe<Maybe<T>> = true;
template <class A, class B> using Ordered = std::enable_if_t<is_maybe<A> || is_maybe<B>, bool>;
template <class T> INLINE bool has_value(T value) {
  if constexpr (is_maybe<T>) return value.state == IS_PRESENT;
  else return true;
}
template <class A, class B> INLINE Ordered<A, B> operator<(A a, B b) {  // with has_value
  return has_value(a) && has_value(b) && value_of(a) < value_of(b);
}
template <class A, class B> INLINE Ordered<A, B> operator<=(A a, B b) {  // with has_value
  return has_value(a) && has_value(b) && value_of(a) <= value_of(b);
}
template <class A, class B> INLINE Ordered<A, B> operator>(A a, B b) { return b < a; }  // with has_value
template <class A, class B> INLINE Ordered<A, B> operator>=(A a, B b) { return b <= a; }  // with has_value

// Equality as Map, Set and `includes` have it: NaN is the same as NaN.
template <class A, class B> INLINE bool same(A a, B b) { return a == b || (!(a == a) && !(b == b)); }

template <class T> INLINE bool truthy(T value) {
  if constexpr (std::is_pointer_v<T> || std::is_same_v<T, Nullish>) return is_present(value);
  else if constexpr (std::is_class_v<T>) return true;
  else return value < 0 || value > 0;
}
template <class T> INLINE bool truthy(Maybe<T> maybe) { return is_present(maybe) && truthy(maybe.value); }

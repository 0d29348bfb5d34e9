// Functions as values, callbacks and `finally` blocks.

// Which function it is, and the variables that it has captured.
struct Function { int which; void* scope; };
bool operator==(Function a, Function b) { return a.which == b.which && a.scope == b.scope; }
bool operator!=(Function a, Function b) { return !(a == b); }

// Calls `f` with as many of the arguments as it takes.
template <class F, class A, class B, class... Rest> INLINE auto call(F& f, A a, B b, Rest... rest) {
  if constexpr (std::is_invocable_v<F&>) return f();
  else if constexpr (std::is_invocable_v<F&, A>) return f(a);
  else if constexpr (std::is_invocable_v<F&, A, B>) return f(a, b);
  else return f(a, b, rest...);
}

// A `finally` block. It runs when its scope is left; if by an exception, the handler must call `run`.
template <class F> struct Finally {
  F body;
  bool done = false;
  Finally(F body) : body(body) {}
  ~Finally() noexcept(false) { if (!done) run(); }
  void run() { done = true, body(); }
};

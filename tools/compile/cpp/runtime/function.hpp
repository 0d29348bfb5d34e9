// Functions as values, iterators and exceptions.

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

template <class T> struct Iterator {
  struct Source {
    bool (*step)(Source*, T&);
    bool is_generator, done;
  };
  Source* source;
  Iterator() = default;
  // `step` stores the next item and returns true, or returns false at the end.
  template <class F> explicit Iterator(F step, bool is_generator = false) {
    struct Closure : Source { F body; };
    auto run = [](Source* source, T& item) { return static_cast<Closure*>(source)->body(item); };
    source = make(Closure{{run, is_generator, false}, step});
  }
  bool operator==(Iterator other) const { return source == other.source; }
  bool operator!=(Iterator other) const { return !(*this == other); }
  bool advance(T& item) const { return !source->done && !(source->done = !source->step(source, item)); }
  Optional<T> next() const {
    T item{};
    return advance(item) ? Optional<T>(item) : Optional<T>();
  }
  bool finished() const { return source->done; }
  // Leaving a loop early ends a generator.
  void close() const { source->done |= source->is_generator; }
  struct Cursor {
    Iterator all;
    T item;
    ~Cursor() { all.close(); }
    bool operator!=(int) { return all.advance(item); }
    void operator++() {}
    T operator*() const { return item; }
  };
  Cursor begin() const { return {*this, T()}; }
  int end() const { return 0; }
};

// A `finally` block. It runs when its scope is left; if by an exception, the handler must call `run`.
template <class F> struct Finally {
  F body;
  bool done = false;
  Finally(F body) : body(body) {}
  ~Finally() noexcept(false) { if (!done) run(); }
  void run() { done = true, body(); }
};

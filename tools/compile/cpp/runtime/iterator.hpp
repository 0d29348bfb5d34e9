// Iterators and generators.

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

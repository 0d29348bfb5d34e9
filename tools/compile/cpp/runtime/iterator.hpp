// Iterators and generators.

template <class T> struct Iterator {
  struct Source {
    bool (*step)(Source*, T&, bool closing);
    bool done;
  };
  Source* source;
  Iterator() = default;
  // `step` stores the next item and returns true, or returns false at the end. If it has a second parameter, it is also
  // called when a loop leaves it early, and then returns whether it can go on.
  template <class F, class = std::enable_if_t<!std::is_base_of_v<Iterator, F>>> explicit Iterator(F step) {
    struct Closure : Source { F body; };
    auto run = [](Source* source, T& item, bool closing) -> bool {
      F& body = static_cast<Closure*>(source)->body;
      if constexpr (std::is_invocable_v<F&, T&, bool>) return body(item, closing);
      else return closing || body(item);
    };
    source = make(Closure{{run, false}, step});
  }
  bool operator==(Iterator other) const { return source == other.source; }
  bool operator!=(Iterator other) const { return !(*this == other); }
  bool advance(T& item, bool closing = false) const {
    if (source->done) return false;
    // It stays done if it throws.
    source->done = true;
    return !(source->done = !source->step(source, item, closing));
  }
  Optional<T> next() const {
    T item{};
    return advance(item) ? Optional<T>(item) : Optional<T>();
  }
  bool finished() const { return source->done; }
  void close() const {
    T unused{};
    advance(unused, true);
  }
  struct Cursor {
    Iterator all;
    T item;
    ~Cursor() noexcept(false) { all.close(); }
    bool operator!=(int) { return all.advance(item); }
    void operator++() {}
    T operator*() const { return item; }
  };
  Cursor begin() const { return {*this, T()}; }
  int end() const { return 0; }
};

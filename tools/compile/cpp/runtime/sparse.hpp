// Any array that JavaScript allows.

// What may stand between an array's brackets. `at` is negative unless it is an index.
struct Key {
  Maybe<double> name;
  i64 at;
  INLINE Key(Maybe<double> name) : name(name), at(Index(name.value()).at) {}
  INLINE Key(Nullish name) : name(name), at(-1) {}
  INLINE Key(Index index) : Key(index.at) {}
  template <class N> INLINE Key(N number) : name(number), at(Index(number).at) {}
  INLINE bool is_index() const { return u64(at) < 0xffffffff; }
};

// The first items lie in `near`, which may be longer than the array, and all other properties in `far`.
template <class T> struct Sparse {
  static constexpr u64 NICHE = 0;
  struct Body {
    Array<T> near;
    i64 size;
    Table<Maybe<double>, T> far;
#if USES(next_index)
    // The indices in `far` in order, until one is added.
    Array<i64> sorted;
#endif
#if USES(properties)
    void* extra;
#endif
  };
  Body* body;
  Sparse() = default;
  Sparse(std::initializer_list<T> items) : Sparse(of(Array<T>(items))) {}
  bool operator==(Sparse other) const { return body == other.body; }
  bool operator!=(Sparse other) const { return body != other.body; }
  static Sparse of(Array<T> items) {
    Sparse array;
    array.body = make(Body{items, items.length()});
    return array;
  }
  static Sparse empty() { return of(Array<T>::blank(0)); }
  INLINE i64 length() const { return body->size; }
  void*& properties() const { return body->extra; }
  INLINE bool is_near(i64 at) const { return u64(at) < u64(body->near.length()); }
  NOINLINE T far_item(Maybe<double> name) const {
    return body->far.body && body->far.has(name) ? body->far.get(name) : T(absent);
  }
  INLINE T item(Key key) const { return RARELY(!is_near(key.at)) ? far_item(key.name) : body->near.item(key.at); }
  INLINE T get(Key key) const { return defined(item(key)); }
  INLINE bool has(Key key) const { return !is_absent(item(key)); }
  INLINE T operator[](Index index) const { return item(index.inside(length())); }
  // Sets the properties of `far` again, with `by` added to each index, and without the indices that leave the array.
  NOINLINE void replace_far(int by) const {
    auto far = body->far;
    body->far = {};
    for (i64 at = 0; far.body && (at = far.next(at));) {
      Key key = far.key(at);
      if (!key.is_index()) set_far(key, far.value(at));
      else if (is_near(key.at += by)) body->near.put(key.at, far.value(at));
      else if (u64(key.at) < u64(length())) set_far(key.at, far.value(at));
    }
  }
  void set_far(Key key, T value) const {
    if (!body->far.body) store(body->far, body->far.create());
#if USES(next_index)
    if (!body->far.has(key.name)) body->sorted = {};
#endif
    body->far.set(key.name, value);
  }
  NOINLINE void set_outside(Key key, T value) const {
    if (key.is_index()) body->size = max(length(), key.at + 1);
    i64 old = body->near.length();
    if (u64(key.at) > 2 * old + 1024 + (body->far.body ? 16LL * body->far.size() : 0)) return set_far(key, value);
    auto larger = Array<T>::blank(max(2 * old + 4, key.at + 1));
    larger.move(0, body->near, 0, old);
    larger.fill(absent, old, larger.length());
    store(body->near, larger);
    replace_far(0);
    larger.put(key.at, value);
  }
  INLINE void set(Key key, T value) const {
    if (RARELY(!is_near(key.at))) return set_outside(key, value);
    body->near.put(key.at, value);
    if (key.at >= length()) body->size = key.at + 1;
  }
  INLINE void put(i64 i, T value) const { set(i, value); }
  INLINE void push(T value) const { set(length(), value); }
  void erase(Key key) const {
    if (is_near(key.at)) body->near.put(key.at, absent);
    else if (body->far.body) body->far.erase(key.name);
  }
  void reserve(i64) const {}
  void drop_first() const {
    bool has_far_items = length() > body->near.length();
    if (body->near.length()) body->near.drop_first();
    body->size--;
    if (has_far_items) replace_far(-1);
  }
  void truncate(i64 size) const {
    i64 old = length();
    body->near.fill(absent, size, min(old, body->near.length()));
    body->size = size;
    if (old <= max(size, body->near.length())) return;
    if (old == size + 1) set_far(size, absent);
    else replace_far(0);
  }
  void resize(Index size) const { truncate(size.as_length(1LL << 32)); }
  Array<String> other_keys() const {
    auto keys = Array<String>::empty();
    for (i64 at = 0; body->far.body && (at = body->far.next(at));) {
      if (!Key(body->far.key(at)).is_index()) keys.push(text(body->far.key(at)));
    }
    return keys;
  }
  // The least index from `from` on that may hold an item, or else the length.
  i64 next_index(i64 from) const {
    if (is_near(from) || !body->far.body) return is_near(from) ? min(from, length()) : length();
    if (!body->sorted.body) {
      store(body->sorted, Array<i64>::empty());
      for (i64 at = 0; (at = body->far.next(at));) body->sorted.push(Key(body->far.key(at)).at);
      body->sorted.sort([](i64 a, i64 b) { return a - b; });
    }
    int low = 0;
    for (int size = body->sorted.length(); size; size /= 2)
      low += body->sorted.item(low + size / 2) < from ? size - size / 2 : 0;
    return low < body->sorted.length() ? min(body->sorted.item(low), length()) : length();
  }
};

template <class Target> Target holes(Index size) {
  bool is_vast = size.as_length(1LL << 32) > 1 << 25;
  Target array = Target::of(decltype(Target::Body::near)::filled(is_vast ? 0 : size.at, absent));
  array.body->size = size.at;
  return array;
}

// The object that has an array's other properties.
template <class Properties, class Items> INLINE Properties* extension(Items items) {
  if (!items.properties()) store(items.properties(), make(Properties{}));
  return (Properties*)items.properties();
}

// The runtime's own array of strings, as an Array or a Sparse of wider items.
template <class Target> Target converted(Array<String> texts) {
  Target result = Target::empty();
  result.reserve(texts.length());
  for (int i = 0; i < texts.length(); i++) {
#if USES(Value)
    if constexpr (std::is_same_v<decltype(result.item(0)), Value>) result.push(box(STRING, texts.item(i)));
    else
#endif
      result.push(texts.item(i));
  }
  return result;
}

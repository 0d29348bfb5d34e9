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

// The first items lie in `near`, which may be longer than the array. All other properties lie in `far`, a hash table
// with linear probing, whose free slots have an absent name.
template <class T> struct Sparse {
  static constexpr u64 NICHE = 0;
  struct Slot {
    Maybe<double> name;
    T value;
  };
  struct Body {
    Inline<Array<T>> near;
    i64 size, far_count;
    Array<Slot> far;
#if USES(other_keys)
    // The keys that are no indices, in the order of insertion.
    Array<Maybe<double>> names;
#endif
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
  Sparse(std::initializer_list<T> items) : Sparse(of(items)) {}
  bool operator==(Sparse other) const { return body == other.body; }
  static Sparse of(Array<T> items) {
    Sparse array;
    array.body = make(Body{items, items.length()});
    return array;
  }
  static Sparse empty() { return of(Array<T>::blank(0)); }
  INLINE i64 length() const { return body->size; }
  void*& properties() const { return body->extra; }
  INLINE Array<T> near() const { return body->near; }
  INLINE bool is_near(i64 at) const { return u64(at) < u64(near().length()); }
  // The slot that has this name, or else a free one.
  NOINLINE Slot& slot_for(Maybe<double> name) const {
    u64 bits = name.tag() << 1;
    for (u64 at = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> 32;; at++) {
      Slot& slot = body->far.cells()[at & (body->far.length() - 1)].value;
      if (is_absent(slot.name) || same(slot.name, name)) return slot;
    }
  }
  INLINE T item(Key key) const {
    if (RARELY(!is_near(key.at))) return body->far_count ? slot_for(key.name).value : absent;
    return near().item(key.at);
  }
  INLINE T get(Key key) const { return defined(item(key)); }
  INLINE bool has(Key key) const { return !is_absent(item(key)); }
  INLINE T operator[](Index index) const { return item(index.inside(length())); }
  // Sets the properties of `far` again, with `by` added to each index, and without the indices that leave the array.
  NOINLINE void rebuild(int by) const {
    Array<Slot> old = body->far;
    store(body->far, old.filled(4 << (63 - __builtin_clzll(body->far_count | 1)), {absent, absent}));
    body->far_count = 0;
    for (int i = 0; old.body && i < old.length(); i++) {
      auto [name, value] = old.item(i);
      Key key = name;
      if (is_absent(value)) continue;
      if (!key.is_index()) set_far(name, value);
      else if (is_near(key.at += by)) near().put(key.at, value);
      else if (u64(key.at) < u64(length())) set_far(key.at, value);
    }
  }
  void set_far(Maybe<double> name, T value) const {
    Slot& slot = slot_for(name);
    body->far_count += is_absent(slot.name);
#if USES(next_index)
    if (is_absent(slot.name)) body->sorted = {};
#endif
    store(slot, Slot{name, value});
  }
  NOINLINE void set_outside(Key key, T value) const {
    if (key.is_index()) body->size = max(length(), key.at + 1);
    i64 old = near().length();
    if (u64(key.at) < u64(2 * old + 1024 + 16 * body->far_count)) {
      auto larger = near().filled(max(2 * old + 4, key.at + 1), absent);
      larger.move(0, near(), 0, old);
      store(body->near, larger);
      if (body->far_count) rebuild(0);
      return near().put(key.at, value);
    }
#if USES(other_keys)
    if (!body->names.body) store(body->names, body->names.empty());
    if (!key.is_index() && !has(key)) body->names.push(key.name);
#endif
    if (!body->far.body || 2 * body->far_count >= body->far.length()) rebuild(0);
    set_far(key.name, value);
  }
  INLINE void set(Key key, T value) const {
    if (RARELY(!is_near(key.at))) return set_outside(key, value);
    near().put(key.at, value);
    if (key.at >= length()) body->size = key.at + 1;
  }
  INLINE void put(i64 i, T value) const { set(i, value); }
  INLINE void push(T value) const { set(length(), value); }
  void erase(Key key) const {
    if (!has(key)) return;
    set(key, absent);
#if USES(other_keys)
    for (int i = 0; !key.is_index() && i < body->names.length(); i++) {
      if (same(body->names.item(i), key.name)) body->names.put(i, absent);
    }
#endif
  }
  void reserve(i64) const {}
  void drop_first() const {
    bool has_far_items = length() > near().length();
    if (near().length()) near().drop_first();
    body->size--;
    if (has_far_items) rebuild(-1);
  }
  void truncate(i64 size) const {
    i64 old = length();
    near().fill(absent, size, min(old, near().length()));
    body->size = size;
    if (old <= max(size, near().length()) || !body->far_count) return;
    if (old == size + 1) slot_for(size).value = absent;
    else rebuild(0);
  }
  void resize(Index size) const { truncate(size.as_length(1LL << 32)); }
  Array<String> other_keys() const {
    auto keys = Array<String>::empty();
    for (int i = 0; body->names.body && i < body->names.length(); i++) {
      if (body->names.has(i)) keys.push(text(body->names.item(i)));
    }
    return keys;
  }
  // The least index from `from` on that may hold an item, or else the length.
  i64 next_index(i64 from) const {
    if (is_near(from) || !body->far_count) return is_near(from) ? min(from, length()) : length();
    if (!body->sorted.body) {
      store(body->sorted, Array<i64>::empty());
      for (int i = 0; i < body->far.length(); i++) body->sorted.push(Key(body->far.item(i).name).at);
      body->sorted.sort([](i64 a, i64 b) { return a - b; });
    }
    int low = 0;
    for (int size = body->sorted.length(); size; size /= 2) {
      low += body->sorted.item(low + size / 2) < from ? size - size / 2 : 0;
    }
    return low < body->sorted.length() ? min(body->sorted.item(low), length()) : length();
  }
};

template <class Target> Target holes(Index size) {
  bool is_vast = size.as_length(1LL << 32) > 1 << 25;
  Target array = Target::of(decltype(Target().near())::filled(is_vast ? 0 : size.at, absent));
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

// The hash table of Map, Set, and objects that are used as dictionaries.

template <class T> INLINE u64 hash_of(T key) {
  u64 bits = 0;
  if constexpr (is_double<T>) {
    if (abs(key) < EXACT && i64(key) == key) return i64(key) ^ u64(i64(key)) >> 32;
    if (key != key) return 0;
  }
  memcpy(&bits, &key, min(sizeof key, sizeof bits));
  if constexpr (is_number<T> && sizeof key > 8) bits += 31 * u64(key >> 64);
  return bits ^ bits >> 32;
}
INLINE u64 hash_of(String key) {
  const char16_t* units = key.units();
  u64 hash = 0;
  int i = 0;
  for (u64 four; i + 4 <= key.size; i += 4) {
    memcpy(&four, units + i, 8);
    hash = (hash ^ four) * 0xbf58476d1ce4e5b9;
    hash ^= hash >> 29;
  }
  for (; i < key.size; i++) hash = (hash + units[i]) * 0x100000001b3;
  return hash;
}
INLINE u64 hash_of(Function key) { return key.code + u64(key.scope); }
INLINE u64 hash_of(BigInt key) {
  u64 hash = 0;
  for (i64 i = key.size(); i--;) hash = hash * 1000003 + key.data()[i];
  return hash_of(hash);
}
INLINE u64 hash_of(Value key) {
#if USES(BigInt)
  if (key.kind == BIGINT) return hash_of(unbox<BigInt>(key));
#endif
  if (key.kind == STRING || key.kind == SYMBOL) return hash_of(unbox<String>(key));
  if (key.kind == NUMBER) return hash_of(unbox<double>(key));
  return key.kind >= TYPED ? *(u64*)key.bits : key.bits + key.extra;
}
template <class T> INLINE u64 hash_of(Maybe<T> key) { return is_present(key) ? hash_of(key.value()) : 0; }

// A key as it is kept: -0 becomes 0.
template <class T> INLINE T as_key(T key) {
  if constexpr (is_double<decltype(value_of(key))>) return key == 0 ? T(0.0) : key;
  else return key;
}
INLINE Value as_key(Value key) { return key.kind == NUMBER ? box(NUMBER, unbox<double>(key) + 0.0) : key; }

// A string that is equal for two lists of numbers just where their `join` is. A number that does not fit one unit takes
// a mark and the four units of a double.
template <class Items> String key_of_items(Items items) {
  auto is_unit = [](auto item) { return item >= -256 && item < 65279 && int(item) == item; };
  i64 size = 0;
  for (int i = 0; i < items.length(); i++) size += is_unit(items.item(i)) ? 1 : 5;
  String key = String::blank(size);
  auto* to = (char16_t*)key.start;
  for (int i = 0; i < items.length(); i++) {
    auto item = items.item(i);
    *to++ = is_unit(item) ? int(item) + 256 : 65535;
    if (is_unit(item)) continue;
    double number = item == item ? item : NaN;
    memcpy(to, &number, 8);
    to += 4;
  }
  return key;
}

struct Empty {};
struct NoHash {};

// Entries lie in the order of insertion, chained by bucket. A deleted one stays until the table is rebuilt.
template <class K, class V, class Stored = K> struct Table {
  static constexpr u64 NICHE = 0;
  static constexpr int DELETED = -1;
  static constexpr bool IS_SET = std::is_same_v<V, Nullish>;
  struct Entry {
    Stored key;
    [[no_unique_address]] std::conditional_t<IS_SET, Empty, V> held;
    // An index plus one, as in the low bits of a bucket.
    int next : 30;
    // A Nullish value.
    unsigned kind : 2;
#if USES(erase) || USES(clear)
    // Its position, which counts insertions, so that a loop can find its place after a rebuild.
    unsigned serial;
#endif
    // A long key, such as a string, keeps its hash, which is quicker to compare.
    [[no_unique_address]] std::conditional_t<(sizeof(Stored) > 8), unsigned, NoHash> hash;
    INLINE V content() const {
      if constexpr (IS_SET) return {char(kind)};
      else return held;
    }
    INLINE void assign(V value) {
      if constexpr (IS_SET) kind = value.kind;
      else store(held, value);
    }
  };
  struct Body {
    Entry* entries;
    unsigned* buckets;
    int size, used, capacity;
    // A small table has this bucket alone.
    unsigned only;
#if USES(erase) || USES(clear)
    unsigned serial;
    // The entries before `first` are deleted, and the one at `visited` was the last that a loop came to.
    int first, visited;
#endif
  };
  Body* body;
  bool operator==(Table other) const { return body == other.body; }
  static Table create() { return {make(Body{})}; }
  int size() const { return body->size; }
  // Eight integers in a row get neighbouring buckets, which spares the cache.
  static INLINE unsigned mixed(Stored key) {
    u64 hash = hash_of(key);
    return ((hash >> 3) * 0x9e3779b97f4a7c15 >> 32 & -8) | (hash & 7);
  }
  INLINE bool is_small() const { return body->capacity <= 4; }
  INLINE unsigned& bucket(unsigned hash) const {
    return is_small() ? body->only : body->buckets[u64(hash) * body->capacity >> 31 ^ (hash & 7)];
  }
  // The bits of a bucket that its index does not need. They are a Bloom filter, so few searches in vain read an entry.
  INLINE unsigned filter() const { return -2 * body->capacity; }
  INLINE unsigned bits_for(unsigned hash) const {
    return (1u << (hash >> 3 & 31) | 1u << 24 << (hash >> 8 & 7)) & filter();
  }
  INLINE Entry* find(Stored key, unsigned hash) const {
    if (bits_for(hash) & ~bucket(hash)) return nullptr;
    for (int at = bucket(hash) & ~filter(); at; at = body->entries[at - 1].next) {
      Entry* found = body->entries + at - 1;
      if constexpr (sizeof(Stored) > 8) {
        if (found->hash != hash) continue;
      }
      if (same(found->key, key)) return found;
    }
    return nullptr;
  }
  static constexpr Layout layout() { return layout_of<Stored> || layout_of<V> ? POINTERS : NO_POINTERS; }
  INLINE void written(int from, int count) const {
    if (layout()) remember(body->entries + from, count);
  }
  INLINE void link(int at, unsigned hash) const {
    unsigned& first = bucket(hash);
    body->entries[at].next = first & ~filter();
    first = (first & filter()) | bits_for(hash) | (at + 1);
  }
  // Drops the deleted entries, and makes room for more, with two buckets for each.
  NOINLINE void rebuild() const {
    Body& table = *body;
#if USES(erase) || USES(clear)
    table.first = 0;
    for (int from = 0, to = 0; to < size(); from++) {
      if (table.entries[from].next != DELETED) table.entries[to++] = table.entries[from];
    }
    written(0, table.used = size());
#endif
    i64 capacity = 2 << (31 - __builtin_clz(max(size() + size() / 2, sizeof(Entry) > 16 ? 1 : 3)));
    release(table.buckets, table.capacity * 8LL);
    store(table.entries,
      (Entry*)reallocate(
        table.entries, size() * sizeof(Entry), table.capacity * sizeof(Entry), capacity * sizeof(Entry), layout()));
    table.capacity = capacity;
    table.only = 0;
    store(table.buckets, is_small() ? nullptr : (unsigned*)allocate(capacity * 8, NO_POINTERS));
    for (int at = 0; at < size(); at++) {
      if constexpr (sizeof(Stored) > 8) link(at, table.entries[at].hash);
      else link(at, mixed(table.entries[at].key));
    }
  }
  Table copy() const {
    Body table = *body;
    if (table.capacity) {
      table.entries =
        (Entry*)reallocate(table.entries, table.used * sizeof(Entry), 0, table.capacity * sizeof(Entry), layout());
    }
    size_t bytes = table.capacity * 8LL;
    if (!is_small()) table.buckets = (unsigned*)reallocate(table.buckets, bytes, 0, bytes, NO_POINTERS);
    return {make(table)};
  }
  INLINE bool has(K key) const { return find(key, mixed(key)); }
  INLINE Optional<V> get(K key) const {
    Entry* found = find(key, mixed(key));
    return found ? Optional<V>(found->content()) : Optional<V>();
  }
  void set(K key, V value) const {
    unsigned hash = mixed(key);
    if (Entry* found = find(key, hash)) return found->assign(value);
    if (body->used == body->capacity) rebuild();
    Entry& entry = body->entries[body->used];
    entry.key = as_key(Stored(key));
    entry.assign(value);
#if USES(erase) || USES(clear)
    entry.serial = ++body->serial;
#endif
    if constexpr (sizeof(Stored) > 8) entry.hash = hash;
    written(body->used, 1);
    link(body->used++, hash);
    body->size++;
  }
  bool erase(K key) const {
    unsigned hash = mixed(key);
    Entry* found = find(key, hash);
    if (!found) return false;
    Entry* earlier = body->entries + (bucket(hash) & ~filter()) - 1;
    if (earlier == found) {
      bucket(hash) = (bucket(hash) & filter()) | found->next;
    } else {
      while (body->entries + earlier->next - 1 != found) earlier = body->entries + earlier->next - 1;
      earlier->next = found->next;
    }
    *found = {Stored(), {}, DELETED, 0, found->serial};
    while (body->first < body->used && body->entries[body->first].next == DELETED) body->first++;
    if (--body->size < body->used / 4 && body->used > 32) rebuild();
    return true;
  }
  void clear() const { *body = {nullptr, nullptr, 0, 0, 0, 0, body->serial}; }
#if USES(erase) || USES(clear)
  // The number of entries up to the one at a position.
  INLINE int count_to(i64 position) const {
    if (body->visited < body->used && body->entries[body->visited].serial == position) return body->visited + 1;
    int low = 0;
    for (int size = position ? body->used : 0; size; size /= 2) {
      low += body->entries[low + size / 2].serial <= position ? size - size / 2 : 0;
    }
    return low;
  }
  INLINE i64 next(i64 position) const {
    for (int at = max(count_to(position), body->first); at < body->used; at++) {
      if (body->entries[at].next != DELETED) return body->entries[body->visited = at].serial;
    }
    return 0;
  }
#else
  INLINE int count_to(i64 position) const { return position; }
  INLINE i64 next(i64 position) const { return position < body->used ? position + 1 : 0; }
#endif
  INLINE K key(i64 position) const { return body->entries[count_to(position) - 1].key; }
  INLINE V value(i64 position) const { return body->entries[count_to(position) - 1].content(); }
  // The order of an object's keys: indices from the least, then the other strings as they were added, then symbols.
  Array<K> ordered_keys() const {
    auto rank = [](K key) {
      double index;
      if constexpr (is_number<K>) index = key;
      else if (String name = text(key); name.size && name.code_at(0) == 0xfdd0) return 0x1p33;
      else index = array_index_of(name);
      return index >= 0 && index < 0xffffffff && is_integer(index) ? index : 0x1p32;
    };
    struct Ranked {
      double rank;
      K key;
    };
    auto ranked = Array<Ranked>::blank(size());
    auto keys = Array<K>::blank(size());
    for (i64 at = 0, i = 0; (at = next(at));) ranked.put(i++, {rank(key(at)), key(at)});
    ranked.sort([](Ranked a, Ranked b) { return a.rank - b.rank; });
    for (int i = 0; i < size(); i++) keys.put(i, ranked.item(i).key);
    return keys;
  }
};

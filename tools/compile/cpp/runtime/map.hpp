// Map, Set, and objects that are used as dictionaries.

template <class T> INLINE u64 hash_of(T key) {
  u64 bits = 0;
  if constexpr (std::is_same_v<T, double>) key = key == key ? key + 0.0 : NaN;
  memcpy(&bits, &key, min(sizeof key, sizeof bits));
  return bits ^ bits >> 32;
}
INLINE u64 hash_of(String key) {
  u64 hash = 0;
  int i = 0;
  for (u64 four; i + 4 <= key.size; i += 4) {
    memcpy(&four, key.chars + i, 8);
    hash = (hash ^ four) * 0xbf58476d1ce4e5b9, hash ^= hash >> 29;
  }
  for (; i < key.size; i++) hash = (hash + key.chars[i]) * 0x100000001b3;
  return hash;
}
INLINE u64 hash_of(Function key) { return key.which; }
INLINE u64 hash_of(i128 key) { return hash_of(u64(key) + 31 * u64(key >> 64)); }
INLINE u64 hash_of(BigInt key) {
  u64 hash = 0;
  for (i64 i = key.size(); i--;) hash = hash * 1000003 + key.data()[i];
  return hash_of(hash);
}
u64 hash_of(Value key) {
  if (key.kind == Value::BIGINT) return hash_of(as<BigInt>(key));  // with BigInt
  if (key.kind == Value::STRING) return hash_of(as<String>(key));
  return key.kind == Value::NUMBER ? hash_of(as<double>(key)) : hash_of(as<unsigned>(key));
}
template <class T> INLINE u64 hash_of(Maybe<T> key) { return is_present(key) ? hash_of(key.value) : 0; }

struct NoValue {};
struct NoHash {};

// Entries lie in the order of insertion, chained by bucket. A deleted one stays until the table is rebuilt.
template <class K, class V> struct Map {
  // `next` and the buckets hold an index plus one. Serial numbers let a loop find its place after a rebuild.
  // A long key, such as a string, keeps its hash, which is quicker to compare.
  static constexpr bool KEEPS_HASH = sizeof(K) > 8;
  using Hash = std::conditional_t<KEEPS_HASH, unsigned, NoHash>;
  struct Entry { K key; [[no_unique_address]] V value; int next; unsigned serial; [[no_unique_address]] Hash hash; };
  struct Body { Entry* entries; int* buckets; int size, used, capacity, shift; unsigned serial; };
  static constexpr int DELETED = -1;
  Body* body;
  bool operator==(Map other) const { return body == other.body; }
  bool operator!=(Map other) const { return !(*this == other); }
  static Map create() { return {make<Body>()}; }
  int size() const { return body->size; }
  static INLINE unsigned mixed(K key) { return hash_of(key) * 0x9e3779b97f4a7c15 >> 32; }
  INLINE int* bucket(unsigned hash) const { return body->buckets + (hash >> body->shift); }
  INLINE Entry* entry(K key, unsigned hash) const {
    for (int at = body->size ? *bucket(hash) : 0; at; at = body->entries[at - 1].next) {
      Entry* found = body->entries + at - 1;
      if constexpr (KEEPS_HASH) if (found->hash != hash) continue;
      if (same(found->key, key)) return found;
    }
    return nullptr;
  }
  INLINE Entry* entry(K key) const { return entry(key, mixed(key)); }
  INLINE void append(Entry entry, unsigned hash) const {
    int* first = bucket(hash);
    entry.next = *first;
    if constexpr (KEEPS_HASH) entry.hash = hash;
    body->entries[body->used] = entry;
    *first = ++body->used;
  }
  APART void rebuild() const {
    Body old = *body;
    int bits = 64 - __builtin_clzll(max(old.size + old.size / 2, 3));
    auto* entries = (Entry*)allocate(sizeof(Entry) << bits, max(layout_of<K>, layout_of<V>), true);
    auto* buckets = (int*)allocate(sizeof(int) << (bits + 1), NO_POINTERS);
    *body = {entries, buckets, old.size, 0, 1 << bits, 31 - bits, old.serial};
    for (Entry* at = old.entries; at < old.entries + old.used; at++) {
      if (at->next == DELETED) continue;
      if constexpr (KEEPS_HASH) append(*at, at->hash);
      else append(*at, mixed(at->key));
    }
  }
  INLINE bool has(K key) const { return entry(key); }
  INLINE Optional<V> get(K key) const {
    Entry* found = entry(key);
    return found ? Optional<V>(found->value) : Optional<V>();
  }
  Map set(K key, V value) const {
    unsigned hash = mixed(key);
    if (Entry* found = entry(key, hash)) return found->value = value, *this;
    if (body->used == body->capacity) rebuild();
    if constexpr (std::is_same_v<K, double>) key += 0.0;
    append({key, value, 0, ++body->serial}, hash);
    return body->size++, *this;
  }
  Map add(K key) const { return set(key, V()); }
  template <class Items> Map add_all(Items items) const {
    for (auto item = items.begin(); item != 0; ++item) add(item_as<K>(*item));
    return *this;
  }
  Map assign(Map other) const { return other.forEach([&](V value, K key) { set(key, value); }), *this; }
  template <class F> Map map_values(F f) const {
    Map result = create();
    return forEach([&](V value, K key) { result.set(key, call(f, value, key)); }), result;
  }
  bool erase(K key) const {
    Entry* found = entry(key);
    if (!found) return false;
    int* link = bucket(mixed(key));
    while (body->entries + *link - 1 != found) link = &body->entries[*link - 1].next;
    *link = found->next;
    *found = {K(), V(), DELETED, found->serial};
    if (--body->size < body->used / 4 && body->used > 32) rebuild();
    return true;
  }
  Map without(K key) const { return erase(key), *this; }
  void clear() const { *body = {nullptr, nullptr, 0, 0, 0, 0, body->serial}; }
  // Visits the keys, those that are added meanwhile too.
  struct Cursor {
    Body* body;
    int at;
    unsigned serial;
    bool operator!=(int) {
      if (at > body->used || (at && body->entries[at - 1].serial != serial)) {
        for (at = min(at, body->used); at && int(body->entries[at - 1].serial - serial) > 0;) at--;
      }
      while (at < body->used) if (serial = body->entries[at].serial; body->entries[at++].next != DELETED) return true;
      return false;
    }
    void operator++() {}
    K operator*() const { return body->entries[at - 1].key; }
    // A Set has its keys for values.
    auto value() const {
      if constexpr (std::is_same_v<V, NoValue>) return **this;
      else return body->entries[at - 1].value;
    }
  };
  Cursor begin() const { return {body, 0, 0}; }
  int end() const { return 0; }
  template <class F> void forEach(F f) const { for (Cursor at = begin(); at != 0;) call(f, at.value(), *at, *this); }
  template <class F> auto iterate(F f) const {
    using U = decltype(call(f, begin().value(), K()));
    return Iterator<U>([=, at = begin()](U& next) mutable {
      return at != 0 && (next = call(f, at.value(), *at), true);
    });
  }
};
template <class K> using Set = Map<K, NoValue>;

// Every object has these properties, so a dictionary that lacks one would not give undefined.
template <class K> INLINE K own_key(K key, HERE) { return key; }
INLINE String own_key(String key, HERE) {
  for (String name : {u"constructor"_s, u"toString"_s, u"valueOf"_s, u"hasOwnProperty"_s, u"__proto__"_s}) {
    if (RARELY(key == name)) stop("every object has a property of this name; use a Map", line);
  }
  return key;
}
// The order of an object's keys: indices from the least, then the others as they were added.
template <class K, class V> Array<K> ordered_keys(Map<K, V> object) {
  auto rank = [](K key) -> double {
    double index;
    if constexpr (std::is_arithmetic_v<K>) index = key;
    else if constexpr (std::is_same_v<K, Nullish>) index = -1;
    else index = index_in(key);
    return index >= 0 && index < 0xffffffff && is_integer(index) ? index : 0x1p32;
  };
  return Array<K>::from(object).sort([&](K a, K b) { return rank(a) - rank(b); });
}

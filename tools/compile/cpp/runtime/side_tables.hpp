// What only a few objects have, by their address: that they are frozen, the index of a match, or a copy. An object is
// not freed while it is in a table.

Set<void*> frozen_objects;
Map<void*, int> match_indices;
Map<void*, void*> copies_made;
template <class T> void* address_of(T object) {
  if constexpr (std::is_pointer_v<T>) return object;
  else return object.body;
}
template <class S, class T> void* address_of(TypedArray<S, T> array) { return array.start; }
void forget_copies() { copies_made = copies_made.create(); }
template <class T, class F> T copy_once(T source, F copy) {
  if (auto* found = copies_made.entry(address_of(source))) return *(T*)found->value;
  T* made = make<T>(copy());
  return copies_made.set(address_of(source), made), *made;
}
template <class T> T freeze(T object) {
  if (!frozen_objects.body) frozen_objects = frozen_objects.create();
  return frozen_objects.add(address_of(object)), object;
}
template <class T> T unfrozen(T object, HERE) {
  if (frozen_objects.body && frozen_objects.has(address_of(object))) stop("a frozen object is changed", line);
  return object;
}
template <class T> T with_match_index(T match, int index) {
  if (!match_indices.body) match_indices = match_indices.create();
  return match_indices.set(address_of(match), index), match;
}
template <class T> Maybe<int> match_index(T match) {
  return match_indices.body ? match_indices.get(address_of(match)) : undefined;
}

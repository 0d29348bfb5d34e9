// What only a few objects have, by their address: that they are frozen, the details of a match, or a copy. An object is
// not freed while it is in a table.

Set<void*> frozen_objects;
struct MatchDetails { int index; Array<String> names; };
Map<void*, MatchDetails> match_details;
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
template <class T> T remember_match(T match, int index, Array<String> names) {
  if (!match_details.body) match_details = match_details.create();
  return match_details.set(address_of(match), {index, names}), match;
}
template <class T> Maybe<MatchDetails> details_of(T match) {
  return match_details.body ? match_details.get(address_of(match)) : undefined;
}
template <class T> Maybe<int> match_index(T match) {
  return is_present(details_of(match)) ? details_of(match).value.index : Maybe<int>();
}
// The name of group `i` of a match, or "".
template <class T> String group_name(T match, i64 i) {
  return is_present(details_of(match)) ? value_or(details_of(match).value.names.get(i - 1), u""_s) : u""_s;
}

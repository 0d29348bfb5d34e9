// Input, output and the environment, as the program sees them.

String take_text(size_t size) {
  input_at += size;
  return decode_bytes(input.items + input_at - size, size);
}
String read_all() {
  while (read_more()) {
  }
  String all = take_text(input_end - input_at);
  if (!keeps_input()) {
    input.discard();
    input_at = input_end = 0;
  }
  return all;
}
// The next line with its ending, or "" at the end.
String read_line() {
  size_t size = 0;
  while (input_at + size < input_end || read_more()) {
    char* start = input.items + input_at;
    if (auto* end = (char*)memchr(start + size, '\n', input_end - input_at - size)) return take_text(end + 1 - start);
    size = input_end - input_at;
  }
  return take_text(size);
}
// What has arrived, in whole characters, or "" at the end.
String read_text() {
  for (;;) {
    size_t size = input_end - input_at, tail = 1;
    auto* end = (unsigned char*)input.items + input_end;
    while (tail < min(size, 3u) && *(end - tail) >> 6 == 2) tail++;
    if (size && *(end - tail) >= (tail == 1 ? 0xc0 : tail == 2 ? 0xe0 : 0xf0)) size -= tail;
    if (size || !read_more()) return take_text(size ? size : input_end - input_at);
  }
}
int read_into(Uint8Array buffer) {
  if (input_at == input_end && buffer.size) read_more();
  int count = min(buffer.size, input_end - input_at);
  memcpy(buffer.start, input.items + input_at, count);
  input_at += count;
  return count;
}
// All of the input, or else what has arrived.
Uint8Array read_bytes(bool all) {
  while ((all || input_at == input_end) && read_more()) {
  }
  Uint8Array bytes = Uint8Array::blank(input_end - input_at);
  read_into(bytes);
  return bytes;
}

NOINLINE void print_text(int stream, String text, int depth = 0) {
#if USES(append_anew)
  // A long output is not flattened, unless a surrogate pair may be split.
  if (text.is_rope && depth < 1 << 18 && (char*)&text > stack_limit) {
    Rope rope = *(Rope*)text.start;
    if (rope.left.size && !rope.right.is_rope && *rope.right.start >> 10 != 0x37) {
      print_text(stream, rope.left, depth + 1);
      text = rope.right.part(0, text.size - rope.left.size);
    }
  }
#endif
  for (int at = 0, end; at < text.size; at = end) {
    end = min(at + 4096, text.size);
    end += text.width_at(end - 1) - 1;
    end_write(stream, encode_to(begin_write(stream, 3 * (end - at)), text.part(at, end)));
  }
}
INLINE void write_bytes(int stream, const char* bytes, size_t size) {
  for (size_t at = 0, count; (count = min(size - at, 1u << 15)); at += count) {
    end_write(stream, (char*)memcpy(begin_write(stream, count), bytes + at, count) + count);
  }
}
void print_bytes(int stream, Uint8Array bytes) { write_bytes(stream, (char*)bytes.start, bytes.size); }

template <class T> INLINE void print_one(int stream, T value) {
  if constexpr (is_number<T> && !std::is_same_v<T, bool>) end_write(stream, format(begin_write(stream, 48), value));
  else print_text(stream, text(value));
}
INLINE void print_one(int stream, const char* bytes) { write_bytes(stream, bytes, strlen(bytes)); }
template <class T> INLINE void print_one(int stream, Maybe<T> maybe) {
  if (is_present(maybe)) print_one(stream, maybe.value());
  else print_one(stream, nullish(maybe));
}
template <class... T> INLINE void print(int stream, T... values) { (print_one(stream, values), ...); }

// As console.log shows a primitive.
template <class T> INLINE void display_one(int stream, T value) {
  if constexpr (is_double<decltype(value_of(value))>) {
    if (value == 0 && 1 / value_of(value) < 0) print_one(stream, "-");
  }
  print_one(stream, value);
#if USES(BigInt)
  if (std::is_same_v<decltype(value_of(value)), BigInt> && is_present(value)) print_one(stream, "n");
#endif
}
void display_one(int stream, Value value) {
  if (value.kind == NUMBER) return display_one(stream, unbox<double>(value));
  print_one(stream, value);
  if (value.kind == BIGINT) print_one(stream, "n");
}
template <class T, class... More> INLINE void display(int stream, T value, More... more) {
  display_one(stream, value);
  (display_one(stream, more), ...);
}

int process_id() { return getpid(); }

bool has_environment(String name) { return getenv(c_string(name)); }
String environment(String name) { return from_c_string(getenv(c_string(name))); }
Array<String> environment_names() {
  auto names = Array<String>::empty();
#ifdef __APPLE__
  char** environ = *_NSGetEnviron();
#endif
  for (char** entry = environ; *entry; entry++) names.push(decode_bytes(*entry, strcspn(*entry, "=")));
  return names;
}
// The program defines it.
const char* baked_setting(const char* name);
String baked(String name) { return from_c_string(baked_setting(c_string(name))); }

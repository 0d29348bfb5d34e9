// Input and output as text.

String read_all() {
  while (input.read_more()) {}
  String text = decode(input.bytes + input.at, input.size - input.at);
  input.at = input.size;
  return text;
}
// The next line with its ending, or "" at the end.
String read_line() {
  size_t size = 0;
  while ((input.at + size < input.size || input.read_more()) && input.bytes[input.at + size++] != '\n') {}
  input.at += size;
  return decode(input.bytes + input.at - size, size);
}
Uint8Array read_bytes(bool all) {
  while ((all || input.at == input.size) && input.read_more()) {}
  Uint8Array bytes = Uint8Array::blank(input.size - input.at);
  memcpy(bytes.start, input.bytes + input.at, bytes.size);
  input.at = input.size;
  return bytes;
}
void check_stdin(String path, HERE) {
  if (!path.endsWith(u"dev/stdin"_s) && path != u"/dev/fd/0"_s) stop("only standard input can be read", line);
}
String only_ascii(String text, HERE) {
  for (int i = 0; i < text.size; i++) {
    if (text.chars[i] > 127) stop("the input is not ASCII; read it as \"utf8\"", line);
  }
  return text;
}
bool exists(String path) { return !access((char*)utf8(path.append(u"\0"_s)).start, 0) || path == u"/dev/stdin"_s; }
String without_mark(String text) { return text.slice(text.has_at(u"\xfeff"_s, 0)); }
int readInput(Uint8Array buffer) {
  if (input.at == input.size) input.read_more();
  int count = min<size_t>(buffer.size, input.size - input.at);
  memcpy(buffer.start, input.bytes + input.at, count);
  input.at += count;
  return count;
}

template <class T> void put(Output& to, T value) {
  if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
    char digits[32], *at = digits;
    if (!is_whole<T> && value == 0 && std::signbit(value)) *at++ = '-';
    for (char *end = format(at, value), *next = digits; next < end;) to.put(*next++);
  }
  else encode(text(value), [&](int byte) { to.put(byte); });  // with encode
}
int send(Output& to, String text) {
  int count = 0;
  encode(text, [&](int byte) { to.put(byte), count++; });
  if (&to == &err) to.flush();
  return count;
}
int send(Output& to, Uint8Array bytes) {
  for (int i = 0; i < bytes.size; i++) to.put(bytes.item(i));
  to.flush();
  return bytes.size;
}
template <class... T> void print(Output& to, T... values) {
  [[maybe_unused]] int count = 0;
  ((count++ ? to.put(' ') : void(), put(to, values)), ...);
  to.put('\n');
  if (&to == &err) to.flush();
}
template <class... T> void log(T... values) { print(out, values...); }
// Deno and Node print a fraction differently for %d.
template <class N> N whole_for_format(N value, HERE) {
  if (std::isfinite(value) && !is_integer(value)) stop("%d is given a fraction; use a template string", line);
  return value;
}
// The first of several things to print, where it is not a literal.
String no_format(String text, HERE) {
  for (int i = 0; i + 1 < text.size; i++) {
    if (text.chars[i] == '%' && text.chars[i + 1] < 128 && strchr("sdifoOcj%", text.chars[i + 1])) {
      stop("a format for console.log must be a literal; use a template string", line);
    }
  }
  return text;
}

void print_all(Output& to, Array<String> texts, HERE) {
  if (texts.length() > 1 && &to == &out) no_format(texts[0], line);
  send(to, texts.join(u" "_s).append(u"\n"_s));
}

void writeOutput(String text) { send(out, text), out.flush(); }
[[noreturn]] void fail(String message) { send(err, message), send(err, u"\n"_s), exit(2); }
const char* baked(const char* name);
Maybe<String> environment(String name) {
  const char* value = getenv((char*)utf8(name.append(u"\0"_s)).start);
  return value ? decode(value, strlen(value)) : Maybe<String>();
}
String setting(String name) {
  String value = environment(u"PODIUM_"_s.append(name)).value;
  const char* other = baked((char*)utf8(name.append(u"\0"_s)).start);
  return value.size ? value : decode(other, strlen(other));
}

[[noreturn]] COLD void stop_with(const char* title, String message, HERE) {
  print_place(line);
  fputs(title, stderr);
  send(err, message), send(err, u"\n"_s);
  exit(1);
}
// What is thrown lies in a variable of the program. This is for when nothing catches it.
struct Thrown { int line; };
String thrown_text;
[[noreturn]] COLD void raise(String text, HERE) { thrown_text = text, throw Thrown{line}; }

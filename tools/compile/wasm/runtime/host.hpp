// ---- What lib/host/_native/system.ts declares.

static const char* baked(const char* name);

static f64 seconds_on(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static const f64 started = seconds_on(CLOCK_MONOTONIC);
static inline f64 system_seconds() { return seconds_on(CLOCK_MONOTONIC) - started; }

static inline void system_exit(u32 code) { _Exit(code); }

// After a failed read or write: waits out a non-blocking pipe that is not ready, and says whether to try again.
static bool await_pipe(int descriptor) {
#ifdef _WIN32
  return false;
#else
  pollfd pipe = {descriptor, short(descriptor ? POLLOUT : POLLIN), 0};
  return errno == EINTR || (errno == EAGAIN && poll(&pipe, 1, -1));
#endif
}

static inline u32 system_read(u32 at, u32 capacity) {
  for (;;) {
    long count = read(0, pointer(at), capacity);
    if (count >= 0 || !await_pipe(0)) return count < 0 ? 0 : count;
  }
}

static inline void system_write(u32 descriptor, u32 at, u32 size) {
  for (u32 end = at + size; at < end;) {
    long count = write(descriptor, pointer(at), end - at);
    if (count >= 0) at += count;
    else if (!await_pipe(descriptor)) die("the output could not be written");
  }
}

static inline u32 system_lookUp(u32 name, u32 name_size, u32 value, u32 capacity) {
  char key[256];
  snprintf(key, sizeof key, "PODIUM_%.*s", int(name_size), pointer(name));
  const char* text = getenv(key);
  if (!text || !*text) text = baked(key + strlen("PODIUM_"));
  u32 size = strlen(text);
  memcpy(pointer(value), text, size < capacity ? size : capacity);
  return size;
}

// ---- What AssemblyScript's library calls. A string is UTF-16, with its size in bytes just before it.

static void print(FILE* stream, u32 text, const char* end) {
  for (u32 at = text, stop = text ? text + load<u32, 0>(text - 4) : 0; at < stop; at += 2) {
    u32 code = load<u16, 0>(at);
    if (code >> 10 == 0x36) code = 0x10000 + ((code & 1023) << 10 | (load<u16, 0>(at += 2) & 1023));
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    fputc(more ? 0xff80 >> more | code >> 6 * more : code, stream);
    while (more--) fputc(0x80 | (code >> 6 * more & 63), stream);
  }
  fputs(end, stream);
  fflush(stream);
}

static inline void env_console_log(u32 text) { print(stdout, text, "\n"); }
static inline void env_console_error(u32 text) { print(stderr, text, "\n"); }
static inline void env_console_warn(u32 text) { print(stderr, text, "\n"); }
static inline f64 env_performance_now() { return 1000 * system_seconds(); }
static inline f64 env_Date_now() { return s64(1000 * seconds_on(CLOCK_REALTIME)); }
static inline f64 env_seed() { return seconds_on(CLOCK_REALTIME); }

// Writes the fewest digits that identify a positive number. Returns their count, plus 256 times the power of ten.
static inline u32 env_shortest(f64 value, u32 digits) {
  char text[32];
  int count = value < 1e-307 ? 1 : 15;
  while (snprintf(text, sizeof text, "%#.*e", count - 1, value) && strtod(text, 0) != value) count++;
  int power = atoi(text + count + 2) + 1;
  for (text[1] = text[0]; text[count] == '0';) count--;
  for (int i = 0; i < count; i++) store<u16, 0>(digits + 2 * i, text[i + 1]);
  return count + 256 * (power - count);
}

static inline f64 env_decimal(u32 at, u32 length) {
  char text[1024] = {}, *end;
  for (u32 i = 0; i < length && i + 1 < sizeof text; i++) {
    u16 code = load<u16, 0>(at + 2 * i);
    if (code > 127 || !strchr("0123456789.eE+-", code)) break;
    text[i] = code;
  }
  f64 value = strtod(text, &end);
  return end == text ? __builtin_nan("") : value;
}

static u32 marked_file, marked_line;

static void print_place(u32 file, u32 line) {
  print(stderr, file, ":");
  fprintf(stderr, "%u: ", line);
}

[[noreturn]] __attribute__((cold, noinline, unused))
static void env_abort(u32 message, u32 file, u32 line, u32 column) {
  // The compiler's own test for a full stack is the only one at this place, and its text is not in memory.
  if (line == 1 && column == 1) die("the recursion is too deep");
  bool in_library = load<u16, 0>(file) == '~';
  if (!in_library || marked_file) print_place(in_library ? marked_file : file, in_library ? marked_line : line);
  print(stderr, message, in_library && !marked_file ? " (a --checked build says where)\n" : "\n");
  _Exit(1);
}

// ---- What a --checked build calls.

INLINE u32 checked_mark_int(u32 value, u32 file, u32 line) { marked_file = file; marked_line = line; return value; }
INLINE f64 checked_mark_float(f64 value, u32 file, u32 line) { checked_mark_int(0, file, line); return value; }

__attribute__((cold, noinline, unused)) static void warn_of_overflow(s64 value, u32 file, u32 line) {
  static u64 places[16], count;
  u64 here = u64(file) << 32 | line;
  for (u64 known : places) if (known == here || count == 16) return;
  places[count++] = here;
  print_place(file, line);
  fprintf(stderr, "warning: %lld does not fit in an int, so the engines may differ\n", (long long)value);
}

#define CHECKED(name, sign) static inline u32 checked_##name(s32 a, s32 b, u32 bits, u32 file, u32 line) { \
  s64 value = s64(a) sign b; \
  if (u64((value >> bits) + 1) > 1) warn_of_overflow(value, file, line); \
  return value; \
}
CHECKED(add, +) CHECKED(subtract, -) CHECKED(multiply, *)

// ---- Start-up.

__attribute__((noinline)) static void place(u32 at, const char* bytes, u32 size) { memcpy(pointer(at), bytes, size); }

static void explain_crashes() {
#ifndef _WIN32
  static char spare[1 << 16];
  stack_t stack = {};
  stack.ss_sp = spare;
  stack.ss_size = sizeof spare;
  sigaltstack(&stack, 0);
  struct sigaction action = {};
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  action.sa_handler = [](int) {
    fputs("the recursion is too deep, or an index is out of range (a --checked build says where)\n", stderr);
  };
  sigaction(SIGSEGV, &action, 0);
  sigaction(SIGBUS, &action, 0);
#endif
}

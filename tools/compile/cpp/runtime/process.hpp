// The standard streams as bytes, and the ways in which a program ends.

using i64 = long long;
using u64 = unsigned long long;
using i128 = __int128;
using u128 = unsigned __int128;

template <class T> INLINE T min(T a, T b) { return b < a ? b : a; }
template <class T> INLINE T max(T a, T b) { return b > a ? b : a; }

// Prints the TypeScript file and line that a line of this file came from.
COLD void print_place(int line);

// After a failed read or write: waits out a pipe that is not ready, and says whether to try again.
bool await_pipe(int descriptor) {
#ifdef _WIN32
  return false;
#else
  pollfd pipe = {descriptor, short(descriptor ? POLLOUT : POLLIN), 0};
  return errno == EINTR || (errno == EAGAIN && poll(&pipe, 1, -1));
#endif
}

// The program again, with doubles for the numbers that were taken to be whole.
void (*fallback)();

struct Output {
  int descriptor, size;
  u64 sent, hash, skip, skip_hash;  // with start_over
  int restart_line;  // with start_over
  char bytes[1 << 16];
  INLINE void put(char byte) {
    if (RARELY(size == sizeof bytes)) flush();
    bytes[size++] = byte;
  }
  APART void flush() {
    int at = 0;
    at = drop_repeated();  // with start_over
    while (at < size) {
      long count = write(descriptor, bytes + at, size - at);
      if (count >= 0) at += count;
      else if (!await_pipe(descriptor)) _Exit(1);
    }
    size = 0;
  }
  // After starting over, what was sent before is not sent again.
  int drop_repeated() {
    int count = min<u64>(size, skip);
    for (int i = 0; i < (fallback ? size : count); i++) hash = hash * 1000003 + bytes[i];
    sent += size;
    skip -= count;
    if (count && !skip && descriptor == 1 && hash != skip_hash) {
      print_place(restart_line);
      fputs("this number is not whole, and it is too late to start over; annotate its source as float\n", stderr);
      _Exit(1);
    }
    return count;
  }
};
Output out, err;

[[noreturn]] void exit(int code) {
  out.flush();
  _Exit(code);
}

[[noreturn]] COLD void stop(const char* message, HERE) {
  print_place(line);
  fprintf(stderr, "%s\n", message);
  exit(1);
}

[[noreturn]] COLD void unreachable(HERE) { stop("a value is missing here", line); }

// Prints a warning, once for each line.
COLD void warn(double value, const char* message, int line) {
  static int lines[16], count;
  for (int known : lines) if (known == line || count == 16) return;
  print_place(lines[count++] = line);
  fprintf(stderr, "warning: %.17g %s, so the engines may differ\n", value, message);
}

// What has been read. It is kept for as long as the program may start over.
struct Input {
  char* bytes;
  size_t at, size, capacity;
  bool read_more() {
    if (!fallback && at == size) at = size = 0;
    if (capacity - size < 1 << 16) bytes = (char*)realloc(bytes, capacity = 2 * size + (1 << 16));
    if (!bytes) stop("out of memory", 0);
    out.flush();
    long count;
    do count = read(0, bytes + size, 1 << 16);
    while (count < 0 && await_pipe(0));
    size += max(count, 0L);
    return count > 0;
  }
};
Input input;

i64 clock_readings;
double seconds_on(clockid_t clock) {
  clock_readings++;
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}
const double started = seconds_on(CLOCK_MONOTONIC);
double uptime() { return seconds_on(CLOCK_MONOTONIC) - started; }
i64 date_now() { return 1000 * seconds_on(CLOCK_REALTIME); }

const u64 random_seed = 1e6 * seconds_on(CLOCK_REALTIME);
u64 random_count;
// SplitMix64.
INLINE double random() {
  u64 bits = random_seed + ++random_count * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return i64((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

char *stack_base, *stack_limit;
INLINE void check_stack(HERE) {
  char here;
  if (RARELY(size_t(&here) < size_t(stack_limit))) stop("the recursion is too deep", line);
}

[[noreturn]] COLD void start_over(int line);

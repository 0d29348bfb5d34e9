// What every other file builds on: integers, the ways out of a program, the stack, and the system's memory.

using i64 = long long;
using u64 = unsigned long long;
using i128 = __int128;
using u128 = unsigned __int128;

template <class A, class B> INLINE auto min(A a, B b) { return b < a ? b : a; }
template <class A, class B> INLINE auto max(A a, B b) { return b > a ? b : a; }

// Prints the TypeScript file and line that a line of this file came from.
COLD void print_place(int line);

enum Failure { ERROR, TYPE_ERROR, RANGE_ERROR, SYNTAX_ERROR };
[[noreturn]] COLD void throw_error(int kind, const char* message, int line);

using Program = void (*)();
// The exact program, for as long as the one that guesses is running.
Program fallback;
[[noreturn]] COLD void start_over(int line);
INLINE void guess(bool holds, HERE) {
  if (RARELY(!holds)) start_over(line);
}

// The stack grows down from `stack_top`. Below `stack_limit` it has a margin for calls that do not check it.
char* stack_top;
char* stack_limit;
constexpr size_t STACK_MARGIN = 1 << 20;

INLINE void check_stack(HERE) {
  char here;
  if (RARELY(size_t(&here) < size_t(stack_limit))) throw_error(RANGE_ERROR, "Maximum call stack size exceeded", line);
}

// Under a limit on address space the stack starts with all of it, and gives up what the heap turns out to need.
COLD void shrink_stack() {
#ifndef _WIN32
  char* bottom = stack_limit - STACK_MARGIN;
  stack_limit += STACK_MARGIN;
  if (stack_limit < __builtin_frame_address(0) && !munmap(bottom, STACK_MARGIN)) return;
#endif
  fputs("out of memory\n", stderr);
  _Exit(1);
}

// Zeroed memory, or else `old` with a new size.
void* system_allocate(size_t size, void* old = nullptr) {
  void* memory;
  while (!(memory = old ? realloc(old, size) : calloc(size, 1))) shrink_stack();
#ifdef __GLIBC__
  // Huge pages make random access quicker. A vast array does without, since little of it may ever be touched. Small
  // cells lie below the break, which moves in long steps once there are many. Under a limit on address space it does
  // not, since the stack may need that space back.
  static size_t total, advised = size_t(sbrk(0));
  if (size >> 22 && size < 1 << 27) madvise((void*)(size_t(memory) & -4096), size + 16, MADV_HUGEPAGE);
  if ((total += size) >> 21 && stack_top - stack_limit > 1e9 && advised != size_t(sbrk(0))) {
    mallopt(M_TOP_PAD, 1 << 23);
    mallopt(M_MMAP_THRESHOLD, 1 << 22);
    mallopt(M_TRIM_THRESHOLD, 1 << 24);
    madvise((void*)(advised & -4096), size_t(sbrk(0)) - (advised & -4096), MADV_HUGEPAGE);
    advised = size_t(sbrk(0));
  }
#endif
  return memory;
}

// A list that lies outside the heap, and so outlasts starting over.
template <class T> struct List {
  T* items;
  size_t size, capacity;
  // The end of the list, with room for `count` more items.
  INLINE T* room(size_t count) {
    if (RARELY(size + count > capacity)) {
      capacity = size + size / 2 + count;
      items = (T*)system_allocate(capacity * sizeof(T), items);
    }
    return items + size;
  }
  void discard() {
    free(items);
    *this = {};
  }
  INLINE void add(T item) {
    *room(1) = item;
    size++;
  }
};

// The heap: a conservative mark-and-sweep collector, or else memory that is never freed.

// Where a cell may hold pointers.
enum Layout { NO_POINTERS, POINTERS, POINTER_FIRST };
template <class T> constexpr bool is_number = !std::is_class_v<T> && !std::is_pointer_v<T>;
template <class T> constexpr Layout layout_of = alignof(T) < 8 || is_number<T> ? NO_POINTERS : POINTERS;

// Hides the bounds of a size from g++, which would otherwise fill or copy with an instruction that is slow to start.
INLINE size_t unbounded(size_t size) {
  if (!__builtin_constant_p(size)) asm("" : "+r"(size));
  return size;
}

// The program defines it, and calls `mark` on its variables.
void mark_globals();

#if COLLECTS
void mark_runtime();

namespace gc {

// Cells of one size, followed by a mark for each. Multiplying by `inverse` divides by `size`, in units of 2^-40.
struct Block {
  char *start, *marks;
  size_t size, count, inverse;
  Block* next;
  int pool;
  Layout layout;
};
// Hands out the cells from `next` to `end`, then looks for more unmarked ones from `cell` of `block` on.
struct Pool {
  char *next, *end;
  Block* block;
  size_t cell;
};
// One for each size and layout. The blocks of one large cell belong to pool 0, which hands out nothing.
Pool pools[150];
// In the order of their addresses.
List<Block*> blocks;
size_t allocated;
size_t live;
constexpr size_t BLOCK_BYTES = 1 << 18;

// How much is allocated between collections. A small heap stays in the cache, and a large one at most doubles.
size_t allowance() { return max(live, min(6 * live + (1 << 19), 24u << 20)); }

struct Span {
  char *start, *end;
};
List<Span> to_scan;
INLINE void scan_later(const void* start, size_t size) {
  __builtin_prefetch(start);
  to_scan.add({(char*)start, (char*)start + size});
}

// The number of blocks that start at or before `address`.
size_t blocks_up_to(char* address) {
  size_t low = 0;
  for (size_t size = blocks.size; size; size /= 2) {
    low += blocks.items[low + size / 2]->start <= address ? size - size / 2 : 0;
  }
  return low;
}
// The block that holds `address`, or else the one before it. The last answer for each 32 KB is tried first.
INLINE Block& block_at(char* address) {
  static unsigned guesses[8192];
  unsigned& at = guesses[size_t(address) >> 15 & 8191];
  if (at >= blocks.size || address < blocks.items[at]->start || address >= blocks.items[at]->marks) {
    at = blocks_up_to(address) - 1;
  }
  return *blocks.items[at];
}

NOINLINE void mark_reachable() {
  char* top = (char*)__builtin_frame_address(0);
  live = stack_top - top;
  scan_later(top, live);
  mark_globals();
  mark_runtime();
  char *lowest = blocks.items[0]->start, *highest = blocks.items[blocks.size - 1]->marks;
  while (to_scan.size) {
    Span span = to_scan.items[--to_scan.size];
    for (char *at = span.start, *word; at + 8 <= span.end; at += 8) {
      memcpy(&word, at, 8);
      if (word < lowest || word >= highest) continue;
      Block& block = block_at(word);
      size_t cell = (word - block.start) * block.inverse >> 40;
      if (word >= block.marks || block.marks[cell]) continue;
      block.marks[cell] = 1;
      live += block.size;
      if (block.layout) scan_later(block.start + cell * block.size, block.layout == POINTERS ? block.size : 8);
    }
  }
}

NOINLINE void collect() {
  __builtin_unwind_init();  // Puts the registers on the stack.
  for (size_t i = 0; i < blocks.size; i++) memset(blocks.items[i]->marks, 0, blocks.items[i]->count);
  mark_reachable();
  memset(pools, 0, sizeof pools);
  size_t kept = 0, spare = 0;
  for (size_t i = 0; i < blocks.size; i++) {
    Block* block = blocks.items[i];
    if (!memchr(block->marks, 1, block->count) && (!block->pool || (spare += BLOCK_BYTES) > allowance() + (4 << 20))) {
      free(block);
    } else {
      block->next = pools[block->pool].block;
      pools[block->pool].block = blocks.items[kept++] = block;
    }
  }
  blocks.size = kept;
  allocated = 0;
}

Block* add_block(size_t size, size_t count, int pool, Layout layout) {
  char* bytes = (char*)system_allocate(128 + size * count + count);
  char* start = bytes + 128 - size_t(bytes) % 64;
  size_t at = blocks_up_to(bytes), inverse = pool ? (1ULL << 40) / size + 1 : 0;
  blocks.add(nullptr);
  memmove(blocks.items + at + 1, blocks.items + at, (blocks.size - 1 - at) * sizeof(Block*));
  return blocks.items[at] = new (bytes) Block{start, start + size * count, size, count, inverse, nullptr, pool, layout};
}

void collect_if_due() {
#if !COLLECT_ALWAYS
  if (allocated <= allowance()) return;
#endif
  if (blocks.size) collect();
}

NOINLINE void* allocate_large(size_t size, Layout layout) {
  collect_if_due();
  allocated += size;
  return add_block(size, 1, 0, layout)->start;
}

// Finds a pool a new run of free cells.
NOINLINE void refill(int number, size_t size, Layout layout) {
  collect_if_due();
  Pool& pool = pools[number];
  for (;;) {
#if COLLECT_ALWAYS
    size_t most = 1, count = 2;
#else
    size_t most = 32768 / size, count = BLOCK_BYTES / size;
#endif
    if (!pool.block) pool.block = add_block(size, count, number, layout);
    Block& block = *pool.block;
    size_t first = pool.cell;
    while (first < count && block.marks[first]) first++;
    most = min(most, count - first);
    char* mark = (char*)memchr(block.marks + first, 1, most);
    size_t end = mark ? mark - block.marks : first + most;
    pool = {block.start + first * size, block.start + end * size, &block, end};
    allocated += pool.end - pool.next;
    if (most) return;
    pool = {nullptr, nullptr, block.next, 0};
  }
}

}  // namespace gc

template <class... T> void mark(T&... roots) { (gc::scan_later(&roots, sizeof roots), ...); }

// Zeroed memory; but if the caller `will_fill` it, only what the collector reads is zeroed. Sizes go up by 8 bytes to
// 128, and then by four steps to each doubling.
INLINE void* allocate(size_t size, Layout layout, bool will_fill = false) {
  if (size > 32768) return gc::allocate_large(size, layout);
  size_t last = size ? size - 1 : 0;
  int step = last < 128 ? 3 : 61 - __builtin_clzll(last);
  int number = 3 * ((last >> step) + (last < 128 ? 1 : 4 * step - 7)) + layout;
  size = ((last >> step) + 1) << step;
  gc::Pool& pool = gc::pools[number];
  if (RARELY(pool.next == pool.end)) gc::refill(number, size, layout);
  char* cell = pool.next;
  pool.next += size;
  __builtin_prefetch(cell + 512, 1);
  return will_fill && layout != POINTERS ? cell : memset(cell, 0, unbounded(size));
}

void free_heap() {
  while (gc::blocks.size) free(gc::blocks.items[--gc::blocks.size]);
  memset(gc::pools, 0, sizeof gc::pools);
  gc::allocated = gc::live = 0;
}
#else
template <class... T> void mark(T&...) {}

List<void*> regions;
// What is left of the last region.
size_t heap_next;
size_t heap_end;

NOINLINE void* add_region(size_t size) {
  void* region = system_allocate(max(size, 1u << 20));
  regions.add(region);
  if (size < 1 << 18) {
    heap_next = size_t(region) + size;
    heap_end = size_t(region) + (1 << 20);
  }
  return region;
}

// Zeroed memory.
INLINE void* allocate(size_t size, Layout, bool = false) {
  size += !size;
  size_t start = size & 15 ? (heap_next + 7) & -8 : (heap_next + 15) & -16;
  if (RARELY(start + size > heap_end)) return add_region(size);
  heap_next = start + size;
  return (void*)start;
}

void free_heap() {
  while (regions.size) free(regions.items[--regions.size]);
  heap_next = heap_end = 0;
}
#endif

template <class T> INLINE T* make(T value) { return new (allocate(sizeof(T), layout_of<T>, true)) T(value); }

// A conservative mark-and-sweep collector.

// Where a cell may hold pointers.
enum Layout { NO_POINTERS, POINTERS, POINTER_FIRST };
template <class T> constexpr Layout layout_of = alignof(T) >= 8 && !std::is_arithmetic_v<T> ? POINTERS : NO_POINTERS;

// Cells of one size, followed by a mark for each. Multiplying by `inverse` divides by `size`, in units of 2^-40.
struct Block {
  char *start, *marks;
  size_t size, count, inverse;
  Block* next;
  int pool;
  Layout layout;
};
// Hands out the cells from `next` to `end`, then looks for more unmarked ones from `cell` of `block` on.
struct Pool { char *next, *end; Block* block; size_t cell; };
// One for each size and layout. The blocks of one large cell belong to pool 0, which hands out nothing.
Pool pools[150];
// In the order of their addresses.
Block** blocks;
size_t block_count, allocated, live;
constexpr size_t BLOCK_BYTES = 1 << 18;

// How much is allocated between collections. A small heap stays in the cache, and a large one at most doubles.
size_t allowance() { return max(live, min<size_t>(6 * live + (1 << 19), 24 << 20)); }

struct Span { char *start, *end; };
Span* to_scan;
size_t to_scan_size, to_scan_capacity;
INLINE void scan_later(const void* start, size_t size) {
  if (RARELY(to_scan_size == to_scan_capacity)) {
    to_scan = (Span*)realloc(to_scan, (to_scan_capacity += to_scan_size + 64) * sizeof(Span));
  }
  __builtin_prefetch(start);
  to_scan[to_scan_size++] = {(char*)start, (char*)start + size};
}
template <class... T> void mark(T&... roots) { (scan_later(&roots, sizeof roots), ...); }
void mark_globals();

// The number of blocks that start at or before `address`.
size_t blocks_up_to(char* address) {
  size_t low = 0;
  for (size_t size = block_count; size; size /= 2) {
    low += blocks[low + size / 2]->start <= address ? size - size / 2 : 0;
  }
  return low;
}
// The block that holds `address`, or else the one before it. The last answer for each 32 KB is tried first.
INLINE Block& block_at(char* address) {
  static unsigned guesses[8192];
  unsigned& at = guesses[size_t(address) >> 15 & 8191];
  if (at >= block_count || address < blocks[at]->start || address >= blocks[at]->marks) at = blocks_up_to(address) - 1;
  return *blocks[at];
}

APART void mark_reachable() {
  char* top = (char*)__builtin_frame_address(0);
  live = stack_base - top;
  scan_later(top, live);
  mark_globals();
  char *lowest = blocks[0]->start, *highest = blocks[block_count - 1]->marks;
  while (to_scan_size) {
    Span span = to_scan[--to_scan_size];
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

APART void collect() {
  __builtin_unwind_init();  // Puts the registers on the stack.
  for (size_t i = 0; i < block_count; i++) memset(blocks[i]->marks, 0, blocks[i]->count);
  mark_reachable();
  memset(pools, 0, sizeof pools);
  size_t kept = 0, spare = 0;
  for (size_t i = 0; i < block_count; i++) {
    Block* block = blocks[i];
    bool is_empty = !memchr(block->marks, 1, block->count);
    if (is_empty && (!block->pool || (spare += BLOCK_BYTES) > allowance() + (4 << 20))) free(block);
    else block->next = pools[block->pool].block, pools[block->pool].block = blocks[kept++] = block;
  }
  block_count = kept, allocated = 0;
}

Block* add_block(size_t size, size_t count, int pool, Layout layout, bool zeroed) {
  size_t total = 128 + size * count + count;
  char* bytes = (char*)(zeroed ? calloc(total, 1) : malloc(total));
  if (!bytes) stop("out of memory", 0);
  char* start = bytes + 128 - size_t(bytes) % 64;
  size_t at = blocks_up_to(bytes), inverse = pool ? (1ULL << 40) / size + 1 : 0;
  blocks = (Block**)realloc(blocks, ++block_count * sizeof(Block*));
  memmove(blocks + at + 1, blocks + at, (block_count - 1 - at) * sizeof(Block*));
  return blocks[at] = new (bytes) Block{start, start + size * count, size, count, inverse, nullptr, pool, layout};
}

void collect_if_due() { if (block_count && (COLLECT_ALWAYS || allocated > allowance())) collect(); }

APART void* allocate_large(size_t size, Layout layout, bool zeroed) {
  collect_if_due();
  return allocated += size, add_block(size, 1, 0, layout, zeroed)->start;
}

// Finds a pool a new run of free cells.
APART void refill(int number, size_t size, Layout layout) {
  collect_if_due();
  Pool& pool = pools[number];
  for (pool.next = nullptr; pool.block && !pool.next;) {
    Block& block = *pool.block;
    size_t first = pool.cell;
    while (first < block.count && block.marks[first]) first++;
    size_t most = min<size_t>(block.count - first, COLLECT_ALWAYS ? 1 : 32768 * block.inverse >> 40);
    char* mark = (char*)memchr(block.marks + first, 1, most);
    pool.cell = mark ? mark - block.marks : first + most;
    if (first == block.count) pool = {nullptr, nullptr, block.next, 0};
    else pool.next = block.start + first * size, pool.end = block.start + pool.cell * size;
  }
  if (!pool.next) {
    pool.block = add_block(size, (COLLECT_ALWAYS ? 0 : BLOCK_BYTES) / size + 2, number, layout, true);
    pool.next = pool.block->start, pool.end = pool.next + size, pool.cell = 1;
  }
  allocated += pool.end - pool.next;
}

// Hides the bounds of a size from g++, which would otherwise fill or copy with an instruction that is slow to start.
INLINE size_t unbounded(size_t size) {
  if (!__builtin_constant_p(size)) asm("" : "+r"(size));
  return size;
}

// Zeroed memory; but if the caller `will_fill` it, only what the collector reads is zeroed. Sizes go up by 8 bytes to
// 128, and then by four steps to each doubling.
INLINE void* allocate(size_t size, Layout layout, bool will_fill = false) {  // with collect
  bool zeroed = !will_fill || layout == POINTERS;
  if (size > 32768) return allocate_large(size, layout, zeroed);
  size_t last = size ? size - 1 : 0;
  int step = last < 128 ? 3 : 61 - __builtin_clzll(last);
  int number = 3 * ((last >> step) + (last < 128 ? 1 : 4 * step - 7)) + layout;
  size = ((last >> step) + 1) << step;
  Pool& pool = pools[number];
  if (RARELY(pool.next == pool.end)) refill(number, size, layout);
  char* cell = pool.next;
  pool.next += size;
  __builtin_prefetch(cell + 512, 1);
  return zeroed ? memset(cell, 0, unbounded(size)) : cell;
}
// Without the collector.
void* allocate(size_t size, Layout, bool = false) {  // with !collect
  static char *next, *end;
  size = (size + 16) & -16;
  if (size > size_t(end - next)) {
    size_t capacity = max<size_t>(size, 1 << 20);
    if (!(next = (char*)calloc(capacity, 1))) stop("out of memory", 0);
    end = next + capacity;
  }
  return (next += size) - size;
}

template <class T> INLINE T* make() { return (T*)allocate(sizeof(T), layout_of<T>); }
template <class T> INLINE T* make(const T& value) { return new (allocate(sizeof(T), layout_of<T>, true)) T(value); }

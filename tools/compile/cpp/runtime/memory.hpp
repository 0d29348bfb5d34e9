// The heap: a conservative mark-and-sweep collector, which sticky marks make generational; or else no collector.

// Where a cell may hold pointers.
enum Layout { NO_POINTERS, POINTERS, POINTER_FIRST };
template <class T> constexpr bool is_number = !std::is_class_v<T> && !std::is_pointer_v<T>;
template <class T, class = void> constexpr Layout layout_of = alignof(T) < 8 || is_number<T> ? NO_POINTERS : POINTERS;
template <class T> constexpr Layout layout_of<T, typename T::OnlyNumbers> = NO_POINTERS;

// Hides the bounds of a size from g++, which would otherwise fill or copy with an instruction that is slow to start.
INLINE size_t unbounded(size_t size) {
  if (!__builtin_constant_p(size)) asm("" : "+r"(size));
  return size;
}

// A larger cell has memory of its own from the system, which is always zeroed.
constexpr size_t LARGE_CELL = 1 << 18;

// The program defines it, and calls `mark` on its variables.
void mark_globals();

#if COLLECTS
void mark_runtime();

namespace gc {

// Cells of one size, followed by a mark for each. Multiplying by `inverse` divides by `size`, in units of 2^-40.
struct Block {
  char *start, *marks;
  size_t size, count, inverse, marked;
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
Pool pools[320];
// In the order of their addresses.
List<Block*> blocks;
constexpr size_t BLOCK_BYTES = 1 << 17;

// In bytes: what may be allocated until the next collection, what is marked, and how much of that calls for a full one.
i64 allowance = 1 << 20;
i64 marked;
i64 marked_limit;

#if BARRIERS
// For each 512 bytes, whether a pointer was stored there since the last collection. Far addresses may share a card.
enum Card : char { CLEAN, DIRTY };
Card cards[1 << 20];
INLINE Card& card_of(size_t address) { return cards[address >> 9 & 0xfffff]; }
#endif

struct Span {
  char *start, *end;
};
List<Span> to_scan;
INLINE void scan_later(const void* start, size_t size) { to_scan.add({(char*)start, (char*)start + size}); }

// The number of blocks that start at or before `address`.
size_t blocks_up_to(const void* address) {
  size_t low = 0;
  for (size_t size = blocks.size; size; size /= 2) {
    low += blocks.items[low + size / 2]->start <= address ? size - size / 2 : 0;
  }
  return low;
}
// The block that holds `address`, or else the one before it. The last answer for each 16 KB is tried first.
INLINE Block& block_at(char* address) {
  static unsigned guesses[1 << 15];
  unsigned& at = guesses[size_t(address) >> 14 & 0x7fff];
  if (at >= blocks.size || address < blocks.items[at]->start || address >= blocks.items[at]->marks) {
    at = blocks_up_to(address) - 1;
  }
  return *blocks.items[at];
}

// Marks all that the spans lead to, and returns how many bytes it has read.
size_t trace() {
  char *lowest = blocks.items[0]->start, *highest = blocks.items[blocks.size - 1]->marks;
  // The cell that was seen last is often pointed to again, by itself or by the parts of one string.
  char* last = nullptr;
  size_t work = 0, last_size = 0;
  // Spans wait here while the processor fetches them.
  Span queue[16];
  for (size_t head = 0, tail = 0; to_scan.size || head < tail;) {
    while (to_scan.size && tail < head + 16) {
      queue[tail & 15] = to_scan.items[--to_scan.size];
      __builtin_prefetch(queue[tail++ & 15].start);
    }
    Span span = queue[head++ & 15];
    work += span.end - span.start + 16;
    // A long span is taken a piece at a time, which keeps the list short.
    if (span.end - span.start > 2048) {
      to_scan.add({span.start + 2048, span.end});
      work -= span.end - span.start - 2048;
      span.end = span.start + 2048;
    }
    for (char *at = span.start, *word; at + 8 <= span.end; at += 8) {
      memcpy(&word, at, 8);
      if (word < lowest || word >= highest || size_t(word - last) < last_size) continue;
      Block& block = block_at(word);
      size_t cell = (word - block.start) * block.inverse >> 40;
      if (word >= block.marks) continue;
      last = block.start + cell * (last_size = block.size);
      if (block.marks[cell]) continue;
      block.marks[cell] = 1;
      block.marked++;
      marked += block.size;
      if (block.layout) scan_later(last, block.layout == POINTERS ? block.size : 8);
    }
  }
  return work;
}

// Finds the marked cells that may have been given a pointer to an unmarked one.
void scan_dirty_cards(Block& block) {
  if (!block.layout || !block.marked) return;
  for (size_t card = size_t(block.start) & -512; card < size_t(block.marks); card += 512) {
    if (!(card & 4095) && !memcmp(&card_of(card), "\0\0\0\0\0\0\0", 8)) card += 4096 - 512;
    if (!card_of(card)) continue;
    char *at = max((char*)card, block.start), *end = min((char*)card + 512, block.marks);
    for (size_t cell = (at - block.start) * block.inverse >> 40; at < end; cell++) {
      char* next = min(block.start + (cell + 1) * block.size, end);
      if (block.marks[cell]) scan_later(at, block.layout == POINTERS ? next - at : 8);
      at = next;
    }
  }
}

// A cell that has survived stays marked, so a collection visits only newer ones, unless it is a full one.
NOINLINE void mark_reachable() {
  bool is_full = true;
#if BARRIERS
  is_full = marked > marked_limit;
#endif
  for (size_t i = 0; i < blocks.size; i++) {
    Block& block = *blocks.items[i];
    if (is_full) memset(block.marks, marked = block.marked = 0, block.count);
#if BARRIERS
    scan_dirty_cards(block);
#endif
  }
  char* top = (char*)__builtin_frame_address(0);
  scan_later(top, stack_top - top);
  mark_globals();
  mark_runtime();
  i64 work = trace();
  // A small allowance stays in the cache, and a large one pays for the work.
#if BARRIERS
  // What is left of the stack is what is left of a limit on address space.
  if (is_full) marked_limit = marked + min(min(marked, marked / 2 + (8 << 20)), (top - stack_limit) / 2) + (1 << 21);
  allowance = min(24 * work + 128 * i64(blocks.size) + (1 << 19), min(4 * work + (4 << 20), 32 << 20));
  allowance = max(allowance, is_full ? stack_top - top : work);
#else
  allowance = max(marked, min(6 * work + (1 << 19), 24 << 20));
#endif
}

NOINLINE void collect() {
  __builtin_unwind_init();  // Puts the registers on the stack.
  mark_reachable();
  memset(pools, 0, sizeof pools);
  i64 kept = 0, spare = allowance + (4 << 20);
  for (size_t i = 0; i < blocks.size; i++) {
    Block* block = blocks.items[i];
#if BARRIERS
    for (size_t card = size_t(block->start) & -4096; block->layout && card < size_t(block->marks); card += 4096) {
      memset(&card_of(card), CLEAN, 8);
    }
#endif
    if (!block->marked && (!block->pool || (spare -= block->marks - block->start) < 0)) {
      free(block);
      continue;
    }
    blocks.items[kept++] = block;
    if (block->marked > block->count * 7 / 8) continue;
    block->next = pools[block->pool].block;
    pools[block->pool].block = block;
  }
  blocks.size = kept;
}

// It may take over the memory of an `old` block.
Block* add_block(size_t size, size_t count, int pool, Layout layout, Block* old = nullptr) {
  // The system's large allocations start 16 bytes into a page, so this starts the cells on a cache line.
  char *bytes = (char*)system_allocate(112 + size * count + count, old), *start = bytes + 112;
  size_t at = blocks_up_to(bytes), inverse = pool ? (1ULL << 40) / size + 1 : 0;
  start[size * count] = 0;
  blocks.add(nullptr);
  memmove(blocks.items + at + 1, blocks.items + at, (blocks.size - 1 - at) * sizeof(Block*));
  return blocks.items[at] =
           new (bytes) Block{start, start + size * count, size, count, inverse, 0, nullptr, pool, layout};
}

Block* remove_block(const void* inside) {
  Block **at = blocks.items + blocks_up_to(inside) - 1, *block = *at;
  marked -= block->marked * block->size;
  memmove(at, at + 1, (blocks.items + --blocks.size - at) * sizeof *at);
  return block;
}

void collect_if_due() {
#if COLLECT_ALWAYS
  marked_limit = min(marked_limit - 64, marked + 4096);
#else
  if (allowance > 0) return;
#endif
  if (blocks.size) collect();
}

NOINLINE void* allocate_large(size_t size, Layout layout) {
  allowance -= size;
  collect_if_due();
  return add_block(size, 1, 0, layout)->start;
}

// Finds a pool a new run of free cells.
NOINLINE void refill(int number, size_t size, Layout layout) {
  collect_if_due();
  Pool& pool = pools[number];
  for (;;) {
#if COLLECT_ALWAYS
    size_t most = 1, count = 16;
#else
    size_t most = 32768 / size + 1, count = BLOCK_BYTES / size + 1;
#endif
    if (!pool.block) pool.block = add_block(size, count, number, layout);
    Block& block = *pool.block;
    size_t first = pool.cell;
    while (first < count && block.marks[first]) first++;
    most = min(most, count - first);
    char* mark = (char*)memchr(block.marks + first, 1, most);
    size_t end = mark ? mark - block.marks : first + most;
    pool = {block.start + first * size, block.start + end * size, &block, end};
    allowance -= pool.end - pool.next;
    if (most) return;
    pool = {nullptr, nullptr, block.next, 0};
  }
}

}  // namespace gc

template <class... T> void mark(T&... variables) { (gc::scan_later(&variables, sizeof variables), ...); }

// Zeroed memory, unless the caller `will_fill` it. Sizes go up by 8 bytes to 128, and then by eight steps to each
// doubling.
INLINE void* allocate(size_t size, Layout layout, bool will_fill = false) {
  if (size > LARGE_CELL) return gc::allocate_large(size, layout);
  size_t last = size ? size - 1 : 0;
  int step = last < 128 ? 3 : 60 - __builtin_clzll(last), number = 3 * ((last >> step) + 8 * step - 23) + layout;
  size_t rounded = ((last >> step) + 1) << step;
  gc::Pool& pool = gc::pools[number];
  if (RARELY(pool.next == pool.end)) gc::refill(number, rounded, layout);
  char* cell = pool.next;
  pool.next += rounded;
  __builtin_prefetch(cell + 512, 1);
  // What a dead cell has left behind must not keep others alive.
  size_t from = will_fill ? size : 0;
  if (!will_fill || (layout == POINTERS && size < rounded)) memset(cell + from, 0, unbounded(rounded - from));
  return cell;
}

// Frees the cell around `inside` at once, if it is known to be a large one. Nothing may use it any more.
void release(const void* inside, size_t size) {
  if (size > LARGE_CELL) free(gc::remove_block(inside));
}

// Gives a large cell another large size without copying it, or returns null if `start` is not where it starts.
void* resize_large(void* start, size_t size, Layout layout) {
  if (gc::block_at((char*)start).start != start) return nullptr;
  gc::allowance -= size / 2;
  return gc::add_block(size, 1, 0, layout, gc::remove_block(start))->start;
}

void free_heap() {
  while (gc::blocks.size) free(gc::blocks.items[--gc::blocks.size]);
  memset(gc::pools, 0, sizeof gc::pools);
  gc::allowance = gc::marked = gc::marked_limit = 0;
}
#else
template <class... T> void mark(T&...) {}

List<void*> regions;
// What is left of the last region.
size_t heap_next;
size_t heap_end;

NOINLINE void* add_region(size_t size) {
  void* region = system_allocate(size > LARGE_CELL ? size : 1 << 20);
  regions.add(region);
  if (size <= LARGE_CELL) {
    heap_next = size_t(region) + size;
    heap_end = size_t(region) + (1 << 20);
  }
  return region;
}

// Zeroed memory.
INLINE void* allocate(size_t size, Layout, bool = false) {
  size += !size;
  size_t start = size & 15 ? (heap_next + 7) & -8 : (heap_next + 15) & -16;
  if (RARELY(start + size > heap_end || size > LARGE_CELL)) return add_region(size);
  heap_next = start + size;
  return (void*)start;
}

void* resize_large(void* start, size_t size, Layout) {
  for (size_t i = regions.size; i--;) {
    if (regions.items[i] == start) return regions.items[i] = system_allocate(size, start);
  }
  return nullptr;
}

void release(void* start, size_t size) {
  if (size > LARGE_CELL) resize_large(start, 1, NO_POINTERS);
}

void free_heap() {
  while (regions.size) free(regions.items[--regions.size]);
  heap_next = heap_end = 0;
}
#endif

// Moves the first `used` bytes of a cell of `old_size`, which nothing else refers to, into one of `size`. The
// caller fills the `coming` bytes after them.
NOINLINE void* reallocate(void* old, size_t used, size_t old_size, size_t size, Layout layout, size_t coming = 0) {
  // Only a vast cell is sure to grow by zeros, and stale pointers would keep garbage alive.
  void* cell = min(old_size, size) > (layout ? 16 << 20 : LARGE_CELL) ? resize_large(old, size, layout) : nullptr;
  if (cell) return cell;
  cell = allocate(size, layout, true);
  if (layout && size <= LARGE_CELL) memset((char*)cell + used + coming, 0, size - used - coming);
  if (used) memcpy(cell, old, used);
  release(old, old_size);
  return cell;
}

// Tells the collector that items in a cell that is not new have been written.
template <class T> INLINE void remember(const T* items, size_t count = 1) {
#if COLLECTS
#if BARRIERS
  if (!layout_of<T>) return;
  size_t start = size_t(items), size = count * sizeof(T);
  for (size_t at = 0; at < size; at += 512) gc::card_of(start + at) = gc::DIRTY;
  if (size > 8) gc::card_of(start + size - 8) = gc::DIRTY;
#endif
#endif
}
template <class T, class U = T> INLINE void store(T& field, U value) {
  field = value;
  remember(&field);
}

template <class T> INLINE T* make(T value) { return new (allocate(sizeof(T), layout_of<T>, true)) T(value); }

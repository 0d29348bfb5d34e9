// A conservative mark-and-sweep collector.

// Cells of one size, followed by a mark for each.
struct Block {
  char *start, *marks;
  size_t size, count;
  Block* next;
  int pool;
};
// Hands out the cells from `next` to `end`, then looks for more unmarked ones from `cell` of `block` on.
struct Pool { char *next, *end; Block* block; size_t cell; };
// A pool's number is even if its cells hold no pointers.
Pool pools[100];
Block** blocks;
size_t block_count, allocated, live;

struct Span { char *start, *end; };
Span* to_scan;
size_t to_scan_size, to_scan_capacity;
void scan_later(const void* start, size_t size) {
  if (to_scan_size == to_scan_capacity) {
    to_scan = (Span*)realloc(to_scan, (to_scan_capacity += to_scan_size + 64) * sizeof(Span));
  }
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

APART void mark_reachable() {
  char* top = (char*)__builtin_frame_address(0);
  scan_later(top, stack_base - top);
  mark_globals();
  char *lowest = blocks[0]->start, *highest = blocks[block_count - 1]->marks;
  Block* block = blocks[0];
  while (to_scan_size) {
    Span span = to_scan[--to_scan_size];
    for (char *at = span.start, *word; at + 8 <= span.end; at += 8) {
      memcpy(&word, at, 8);
      if (word < lowest || word >= highest) continue;
      if (word < block->start || word >= block->marks) block = blocks[blocks_up_to(word) - 1];
      size_t cell = (word - block->start) / block->size;
      if (cell >= block->count || block->marks[cell]) continue;
      block->marks[cell] = 1;
      live += block->size;
      if (block->pool & 1) scan_later(block->start + cell * block->size, block->size);
    }
  }
}

APART void collect() {
  __builtin_unwind_init();  // Puts the registers on the stack.
  for (size_t i = 0; i < block_count; i++) memset(blocks[i]->marks, 0, blocks[i]->count);
  allocated = live = 0;
  mark_reachable();
  memset(pools, 0, sizeof pools);
  size_t kept = 0;
  for (size_t i = 0; i < block_count; i++) {
    Block* block = blocks[i];
    if (!memchr(block->marks, 1, block->count) && (block->count == 1 || ++allocated > 16)) free(block);
    else block->next = pools[block->pool].block, pools[block->pool].block = blocks[kept++] = block;
  }
  block_count = kept;
}

Block* add_block(size_t size, size_t count, int pool) {
  char* bytes = (char*)calloc(48 + size * count + count, 1);
  if (!bytes) stop("out of memory", 0);
  size_t at = blocks_up_to(bytes);
  blocks = (Block**)realloc(blocks, ++block_count * sizeof(Block*));
  memmove(blocks + at + 1, blocks + at, (block_count - 1 - at) * sizeof(Block*));
  return blocks[at] = new (bytes) Block{bytes + 48, bytes + 48 + size * count, size, count, nullptr, pool};
}

// Takes the first cell of a new run of free ones. Pools 0 and 1 stand for the blocks of one large cell.
APART void* refill(int number, size_t size) {
  if (block_count && (COLLECT_ALWAYS || allocated > max<size_t>(live, 4 << 20))) collect();
  if (number < 2) return allocated += size, add_block(size, 1, number)->start;
  Pool& pool = pools[number];
  for (pool.next = nullptr; pool.block && !pool.next;) {
    Block& block = *pool.block;
    size_t first = pool.cell;
    while (first < block.count && block.marks[first]) first++;
    char* mark = (char*)memchr(block.marks + first, 1, block.count - first);
    pool.cell = min(mark ? size_t(mark - block.marks) : block.count, first + (COLLECT_ALWAYS ? 1 : 32768 / size));
    if (first == block.count) pool = {nullptr, nullptr, block.next, 0};
    else pool.next = block.start + first * size, pool.end = block.start + pool.cell * size;
  }
  if (!pool.next) {
    pool.block = add_block(size, (COLLECT_ALWAYS ? 0 : 1 << 18) / size + 2, number);
    pool.next = pool.block->start, pool.end = pool.next + size, pool.cell = 1;
  }
  allocated += pool.end - pool.next;
  memset(pool.next, 0, pool.end - pool.next);
  return (pool.next += size) - size;
}

// Zeroed memory. Sizes go up by 8 bytes to 128, and then by four steps to each doubling.
INLINE void* allocate(size_t size, bool pointers) {  // with collect
  if (size > 32768) return refill(pointers, size);
  size_t last = size ? size - 1 : 0;
  int step = last < 128 ? 3 : 61 - __builtin_clzll(last);
  int number = 2 * ((last >> step) + (last < 128 ? 1 : 4 * step - 7)) + pointers;
  size = ((last >> step) + 1) << step;
  Pool& pool = pools[number];
  return RARELY(pool.next == pool.end) ? refill(number, size) : (pool.next += size) - size;
}
// Without the collector.
void* allocate(size_t size, bool) {  // with !collect
  static char *next, *end;
  size = (size + 16) & -16;
  if (size > size_t(end - next)) {
    size_t capacity = max<size_t>(size, 1 << 20);
    if (!(next = (char*)calloc(capacity, 1))) stop("out of memory", 0);
    end = next + capacity;
  }
  return (next += size) - size;
}

template <class T> constexpr bool may_point = alignof(T) >= 8 && !std::is_arithmetic_v<T>;
template <class T> INLINE T* make() { return (T*)allocate(sizeof(T), may_point<T>); }
template <class T> INLINE T* make(const T& value) { return new (make<T>()) T(value); }

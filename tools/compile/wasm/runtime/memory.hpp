// ---- Memory. A reference is a 32-bit offset into one block.

static uintptr_t base;
static u32 pages, reserved_pages;

// Nothing lies below `first`. The block is asked for at that very address, where an offset is itself a pointer.
static void reserve_memory(size_t first, u32 first_pages) {
  // Only pages that are touched take up room. A judge that limits address space gets a smaller block.
  for (reserved_pages = 32767; reserved_pages >= first_pages; reserved_pages -= reserved_pages / 16 + 1) {
    size_t size = (size_t(reserved_pages) << 16) - first;
#ifdef _WIN32
    // Windows counts all that is asked for, so the block is kept under the usual limit of 256 MB.
    void* block = reserved_pages > 3500 ? 0 : calloc(size, 1);
    if (!block) continue;
#else
    void* block = mmap((void*)first, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    if (block == MAP_FAILED) continue;
#ifdef MADV_HUGEPAGE
    madvise(block, size, MADV_HUGEPAGE);
#endif
#endif
    base = uintptr_t(block) - first;
    pages = first_pages;
    return;
  }
  die("out of memory");
}

static inline u32 wasm_rt_grow_memory(u32 more) {
  return more > reserved_pages - pages ? ~0u : (pages += more) - more;
}

// Each field of a class, and the elements of each kind of typed array, have a type of their own. The compiler then
// knows that a store to one leaves the others alone. An access without a tag may touch anything.
template <class T, int tag> struct Cell { enum Type : T {} value; };
template <int tag> struct Cell<f64, tag> { typedef f64 Type; Type value; };
template <int tag> struct Cell<f32, tag> { typedef f32 Type; Type value; };

// An index that is a sum cannot wrap. Knowing that, the compiler can step a pointer through a loop, or vectorise it.
INLINE s64 sum(s32 a, s32 b) { return s64(a) + b; }

#define ELEMENT(name, T, Wide) \
  INLINE Wide get_##name(u32 array, s64 index) { return T(elements<T>(array)[index].value); } \
  INLINE void set_##name(u32 array, s64 index, Wide to) { elements<T>(array)[index].value = Cell<T, -1>::Type(T(to)); }

#define ACCESSORS(origin) \
  INLINE u8* pointer(u32 at) { return (u8*)(origin + at); } \
  template <class T, u32 offset, int tag> INLINE T load(u32 at) { \
    return T(((Cell<T, tag>*)(pointer(at) + offset))->value); \
  } \
  template <class T, u32 offset, int tag> INLINE void store(u32 at, T to) { \
    ((Cell<T, tag>*)(pointer(at) + offset))->value = typename Cell<T, tag>::Type(to); \
  } \
  template <class T, u32 offset> INLINE T load(u32 at) { T x; memcpy(&x, pointer(at) + offset, sizeof x); return x; } \
  template <class T, u32 offset> INLINE void store(u32 at, T to) { memcpy(pointer(at) + offset, &to, sizeof to); } \
  template <class T, u32 offset, int... tag> INLINE u32 load32(u32 at) { return load<T, offset, tag...>(at); } \
  template <class T, u32 offset, int... tag> INLINE u64 load64(u32 at) { return load<T, offset, tag...>(at); } \
  template <class T> INLINE Cell<T, -1>* elements(u32 array) { return (Cell<T, -1>*)pointer(load<u32, 4, 1>(array)); } \
  ELEMENT(i8, s8, u32) ELEMENT(u8, u8, u32) ELEMENT(i16, s16, u32) ELEMENT(u16, u16, u32) \
  ELEMENT(i32, s32, u32) ELEMENT(u32, u32, u32) ELEMENT(f32, f32, f64) ELEMENT(f64, f64, f64) \
  INLINE void memory_fill(u32 at, u32 byte, u32 size) { memset(pointer(at), byte, size); } \
  INLINE void memory_copy(u32 to, u32 from, u32 size) { memmove(pointer(to), pointer(from), size); }
ACCESSORS(base)

/* Looks at memory without faulting, for the guards of skipped conditions and for observation. */
#include "lib/c/runtime/internal.h"

enum { PAGE = 4096, FURTHEST_INDEXED = 1 << 24 };

/* The linker's names for the bounds of the executable, and for where it can be written. */
extern const char __executable_start[], __data_start[], _end[];

int sc_is_static(const void* address) {
  return (uintptr_t)address >= (uintptr_t)__executable_start &&
         (uintptr_t)address < (uintptr_t)_end;
}

/* A page at a time, because ASan reads the whole range's shadow before it answers. */
const void* sc_first_poisoned(const void* begin, size_t size) {
  for (size_t done = 0; done < size; done += PAGE) {
    const char* part = (const char*)begin + done;
    const void* bad = __asan_region_is_poisoned(part, size - done < PAGE ? size - done : PAGE);
    if (bad != NULL) return bad;
    if (done > 0) (void)*(const volatile char*)part; /* Unmapped memory has a clean shadow. */
  }
  return NULL;
}

size_t sc_readable_prefix(const void* begin, size_t size) {
  jmp_buf rescue;
  jmp_buf* const outer = sc_rescue;
  volatile size_t good = 0;
  if ((uintptr_t)begin < PAGE) return 0;
  if (_setjmp(rescue) == 0) {
    sc_rescue = &rescue;
    while (good < size) {
      const char* part = (const char*)begin + good;
      const size_t to_page_end = PAGE - (uintptr_t)part % PAGE;
      const size_t length = size - good < to_page_end ? size - good : to_page_end;
      (void)*(const volatile char*)part;
      const char* bad = __asan_region_is_poisoned(part, length);
      good += bad != NULL ? (size_t)(bad - part) : length;
      if (bad != NULL) break;
    }
  }
  sc_rescue = outer;
  return good;
}

/* Redzones part all objects, so a stretch with no poison in it lies within one. */
static int spans_one_object(const char* base, long from, long to) {
  if (from < -FURTHEST_INDEXED || to > FURTHEST_INDEXED || base == NULL) return 0;
  if (from > 0) from = 0;
  if (to < 0) to = 0;
  return sc_readable_prefix(base + from, to - from) == (size_t)(to - from);
}

int sc_native_within(const volatile void* base, long index, size_t size) {
  long offset = 0;
  if (__builtin_mul_overflow(index, (long)size, &offset)) return 0;
  return spans_one_object((const char*)base, offset, offset);
}

static int is_addressable(const char* base, long offset, size_t size, size_t alignment) {
  return offset <= FURTHEST_INDEXED && (alignment == 0 || (uintptr_t)base % alignment == 0) &&
         spans_one_object(base, offset, offset + (long)size);
}

static int is_always_set(const void* address) {
  return sc_is_static(address) || sc_is_input(address);
}

/* Unset memory holds one byte throughout: Clang's pattern for locals (0xFF in a float), or one of
 * the two that malloc fills with. */
static int looks_unset(const unsigned char* bytes, size_t size) {
  const size_t significant = size == 16 ? 10 : size;
  for (size_t i = 1; i < significant; i++) {
    if (bytes[i] != bytes[0]) return 0;
  }
  if (bytes[0] == 0xFF) return size >= 4 && __sanitizer_get_allocated_begin(bytes) == NULL;
  return bytes[0] == 0xAA || bytes[0] == 0xBE || bytes[0] == 0xC1;
}

int sc_native_readable(const volatile void* base, long offset, size_t size, size_t alignment) {
  if (!is_addressable((const char*)base, offset, size, alignment)) return 0;
  const unsigned char* bytes = (const unsigned char*)base + offset;
  return size == 0 || !looks_unset(bytes, size) || is_always_set(bytes);
}

int sc_native_settled(const volatile void* base, long offset, size_t size, size_t alignment) {
  return is_addressable((const char*)base, offset, size, alignment) &&
         is_always_set((const char*)base + offset);
}

int sc_native_may_fault(const volatile void* base, long index, size_t stride, long offset,
                        size_t size, size_t alignment, int writes) {
  long step = 0;
  uintptr_t place = 0;
  if (base == NULL || __builtin_mul_overflow(index, stride, &step) ||
      __builtin_add_overflow((uintptr_t)base, step, &place) || place == 0 ||
      place % alignment != 0) {
    return 1;
  }
  const void* first = (const void*)(place + offset);
  if (writes && sc_is_static(first) && (uintptr_t)first < (uintptr_t)__data_start) return 1;
  return sc_readable_prefix(first, size) < size;
}

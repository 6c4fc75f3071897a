/* Turns what ASan and UBSan detect into faults. */
#include <string.h>

#include "lib/c/runtime/internal.h"
#include "lib/c/unit/wrapped.h"

/* A bad access by libc of at most this size stays within the redzones. */
enum { HARMLESS_ACCESS = 128, NULL_PAGES = 1 << 16 };

const char* __asan_default_options(void) {
  static const char common[] =
      "halt_on_error=0:suppress_equal_pcs=0:symbolize=0:print_summary=0:print_legend=0:"
      "fast_unwind_on_fatal=1:malloc_context_size=0:detect_leaks=0:detect_odr_violation=0:"
      "allocator_may_return_null=1:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
      "use_sigaltstack=0:alloc_dealloc_mismatch=0:";
  static char all[1024];
  /* No library call works yet, and the compiler must not make one of these loops. */
  volatile char* end = all;
  for (const char* c = common; *c != '\0';) *end++ = *c++;
  for (const char* c = sc_backend_sanitizer_options(); *c != '\0';) *end++ = *c++;
  return all;
}

static const char* kind_at(const void* address) {
  size_t scale = 0;
  size_t offset = 0;
  __asan_get_shadow_mapping(&scale, &offset);
  const unsigned char* shadow = (const unsigned char*)(((uintptr_t)address >> scale) + offset);
  /* The last bytes of an object share their mark; the next one says what kind of object it is. */
  switch (shadow[0] < 0x80 ? shadow[1] : shadow[0]) {
    case 0xFA:
    case 0xF7: /* An empty input block. */
      return "heap-buffer-overflow";
    case 0xFD:
      return "heap-use-after-free";
    case 0xF1:
      return "stack-buffer-underflow";
    case 0xF2:
    case 0xF3:
      return "stack-buffer-overflow";
    case 0xF5:
      return "stack-use-after-return";
    case 0xF8:
      return "stack-use-after-scope";
    case 0xF9:
      return "global-buffer-overflow";
    case 0xCA:
    case 0xCB:
      return "dynamic-stack-buffer-overflow";
    default:
      return "invalid-memory-address";
  }
}

static void check_access(const void* address, size_t size, uintptr_t place) {
  if (size == 0) return;
  if ((uintptr_t)address < NULL_PAGES) sc_fatal_fault("invalid-memory-address", place, &address);
  const void* bad = sc_first_poisoned(address, size);
  if (bad != NULL) sc_fault(kind_at(bad), place, &bad);
}

#define REPORT_ACCESS(name, bytes)                                               \
  void __wrap___asan_report_##name##_noabort(const void* address, size_t size) { \
    (void)size;                                                                  \
    check_access(address, bytes, SC_CALLER());                                   \
  }
SC_ASAN_ACCESSES(REPORT_ACCESS)

void* __real___asan_memcpy(void* to, const void* from, size_t size);
void* __real___asan_memmove(void* to, const void* from, size_t size);
void* __real___asan_memset(void* to, int byte, size_t size);

static void check_copy(const void* to, const void* from, size_t size, uintptr_t place) {
  if (!sc_running) return;
  check_access(from, size, place);
  check_access(to, size, place);
}

void* __wrap___asan_memcpy(void* to, const void* from, size_t size) {
  check_copy(to, from, size, SC_CALLER());
  return __real___asan_memcpy(to, from, size);
}

void* __wrap___asan_memmove(void* to, const void* from, size_t size) {
  check_copy(to, from, size, SC_CALLER());
  return __real___asan_memmove(to, from, size);
}

void* __wrap___asan_memset(void* to, int byte, size_t size) {
  if (sc_running) check_access(to, size, SC_CALLER());
  return __real___asan_memset(to, byte, size);
}

/* ASan calls this, with its locks held, for what it finds in library calls. After a small access it
 * is left to finish, and the run ends at its next label. */
void __asan_on_error(void) {
  const void* address = __asan_get_report_address();
  const size_t size = __asan_get_report_access_size();
  const char* kind = size > 0 ? kind_at(address) : __asan_get_report_description();
  if (!sc_running || !sc_note_fault(kind, 0, address != NULL ? &address : NULL)) return;
  if (size <= HARMLESS_ACCESS) return;
  sc_outcome.tainted = 1;
  sc_leave();
}

static void on_sanitizer_death(void) {
  sc_outcome.tainted = 1;
  if (sc_running) sc_native_reject();
}

void sc_catch_sanitizers(void) { __sanitizer_set_death_callback(on_sanitizer_death); }

#define REPORT_CHECK(name, kind) \
  void __wrap___ubsan_handle_##name(void) { sc_fault(kind, SC_CALLER(), NULL); }
SC_UBSAN_CHECKS(REPORT_CHECK)

/* The start of what Clang passes to UBSan's handlers. */
struct check {
  struct {
    const char* file;
    uint32_t line;
    uint32_t column;
  } location;
  const struct {
    uint16_t kind;
    uint16_t sign_and_log_width;
  }* type;
};

void __wrap___ubsan_handle_divrem_overflow(const struct check* check, uintptr_t left,
                                           uintptr_t right) {
  /* An operand wider than a pointer is passed by address. The divisor is either 0 or -1. */
  const int by_address = 1U << (check->type->sign_and_log_width >> 1U) > 8 * sizeof right;
  const uintptr_t divisor = by_address ? *(const uintptr_t*)right : right;
  (void)left;
  sc_fatal_fault(divisor == 0 ? "division-by-zero" : "signed-integer-overflow", SC_CALLER(), NULL);
}

void __wrap___ubsan_handle_type_mismatch_v1(const struct check* check, const void* pointer) {
  const int is_wild = (uintptr_t)pointer < NULL_PAGES || sc_readable_prefix(pointer, 1) == 0;
  (void)check;
  sc_fault(is_wild ? "invalid-memory-address" : "misaligned-pointer-use", SC_CALLER(), &pointer);
}

void __wrap___ubsan_handle_pointer_overflow(const struct check* check, const void* base,
                                            const void* result) {
  (void)check;
  if (base == NULL && result == NULL) return;
  sc_fault(base == NULL ? "invalid-memory-address" : "pointer-overflow", SC_CALLER(), &base);
}

void __wrap___ubsan_handle_builtin_unreachable(void) {
  sc_fatal_fault("unreachable-call", SC_CALLER(), NULL);
}

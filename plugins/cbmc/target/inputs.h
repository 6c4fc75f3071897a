/* How the harness gets its inputs under CBMC.
 *
 * For tests, each draw is an input of the trace, so a trace spells the test's flat form. For
 * proofs, all memory starts arbitrary and no bound discards a run: a length may be anything, and
 * its block simply ends at the bound, so that only code that goes past it fails a check.
 *
 * Wherever it can, this keeps counts constant. CBMC unwinds a loop to its limit otherwise. */
#ifndef SEACORAL_PLUGINS_CBMC_TARGET_INPUTS_H_
#define SEACORAL_PLUGINS_CBMC_TARGET_INPUTS_H_

#include <seacoral/plugin/harness.h>

/* Arguments get their types, and the sources declare the globals that none of them defines. */
#define SC_DEFINE_ARGUMENT(index, type, size, alignment) \
  static sc_shape_##type sc_cbmc_argument_##index;
#define SC_ARGUMENT(index) ((unsigned char*)&sc_cbmc_argument_##index)
#define SC_DEFINE_GLOBAL(name, accessor, type, size, alignment) void* accessor(void);

/* The harness is right by construction, and checking it would cost more than the unit does. */
#pragma CPROVER check push
#pragma CPROVER check disable "bounds"
#pragma CPROVER check disable "pointer"
#pragma CPROVER check disable "div-by-zero"
#pragma CPROVER check disable "signed-overflow"
#pragma CPROVER check disable "undefined-shift"

/* The plugin writes this one, since CBMC is far quicker with blocks that have a type. */
static void* sc_cbmc_block(unsigned type, sc_size count);

static void* sc_cbmc_allocate(sc_size size);
unsigned long long nondet_sc_word(void);

static struct sc_object sc_cbmc_objects[SC_CBMC_OBJECTS];
static _Bool sc_cbmc_count_is_drawn;

static void sc_cbmc_store(unsigned char* to, sc_size size, unsigned long long value) {
  if (size == 1) *to = value;
  if (size == 2) *(unsigned short*)to = value;
  if (size == 4) *(unsigned*)to = value;
  if (size >= 8) *(unsigned long long*)to = value;
}

static unsigned long long sc_cbmc_draw_one(unsigned char* to, const struct sc_domain* domain) {
  const sc_size size = domain->size < 8 ? domain->size : 8;
  unsigned long long value = nondet_sc_word() & (~0ULL >> (64 - 8 * size));
  if (domain->kind == SC_BOOL) value &= 1;
  if (domain->kind == SC_TEXT) __CPROVER_assume(value != 0);
  __CPROVER_input("sc_size", size);
  __CPROVER_input("sc_bits", value);
  sc_cbmc_store(to, size, value);
  return value;
}

static void sc_cbmc_draw(unsigned char* to, sc_size count, const struct sc_domain* domain) {
  sc_size most = SC_CBMC_SCALARS;
  if (SC_CBMC_PROVING) {
    for (sc_size i = 0; domain->kind == SC_BOOL && i < most && i < count; i++) to[i] &= 1;
    return;
  }
  if (sc_cbmc_count_is_drawn) most = domain->kind == SC_TEXT ? SC_CBMC_STRING : SC_CBMC_ARRAY;
  for (sc_size i = 0; i < most; i++) {
    if (i == count) return;
    sc_cbmc_draw_one(to + i * domain->size, domain);
    if (domain->size > 8) sc_cbmc_draw_one(to + i * domain->size + 8, domain);
  }
  if (sc_cbmc_count_is_drawn || count == most) return;
  __CPROVER_input("sc_size", (count - most) * domain->size);
  __CPROVER_input("sc_bits", 0ULL);
}

static void sc_cbmc_zero(unsigned char* to, sc_size size) {
  for (sc_size i = 0; !SC_CBMC_PROVING && i < size; i++) to[i] = 0;
}

static void sc_cbmc_draw_choice(void* to, const struct sc_domain* domain, sc_size most) {
  if (SC_CBMC_PROVING) return; /* It is a local that nothing has set. */
  const unsigned long long value = sc_cbmc_draw_one(to, domain);
  if (domain->kind != SC_POINTER) {
    __CPROVER_assume(value <= most);
  } else {
    __CPROVER_assume(value <= SC_EMPTY && (SC_CBMC_SHARING || value != SC_SHARED));
  }
}

#define SC_DRAW(to, count, domain, most) sc_cbmc_draw_choice(to, domain, most)
#define SC_ALLOC(size) sc_cbmc_allocate(size)
#define SC_REJECT() __CPROVER_assume(0)
#define SC_BOUND(name) \
  ((name) == SC_DEPTH ? SC_CBMC_DEPTH : (name) == SC_ARRAY_LENGTH ? SC_CBMC_ARRAY : SC_CBMC_STRING)
#define SC_OPEN(kind, tag) (sc_cbmc_count_is_drawn = (kind) == SC_ELEMENTS && (tag) != SC_NO_LENGTH)
#define SC_CLOSE() (sc_cbmc_count_is_drawn = 0)
#define SC_PHASE(phase) sc_cbmc_phase(phase)
#define SC_ORACLE_FAILED() SC_CBMC_FAIL()
#define SC_FAIL_ALLOCATIONS(first, more) __CPROVER_assume((first) == 0) /* No test has one. */
#define SC_OBJECTS sc_cbmc_objects
/* A caller may pass any function, so a proof leaves the pointer arbitrary. */
#define SC_SET_FUNCTION(to, address) (SC_CBMC_PROVING ? (void)0 : (void)(*(void**)(to) = (address)))

/* The harness copies only pointers and lengths. Copied as bytes, a pointer loses its target. */
#define __builtin_memcpy(to, from, size)                                        \
  ((size) == sizeof *(from) ? (void)(*(__typeof__(*(from) + 0)*)(to) = *(from)) \
                            : sc_cbmc_store(to, size, (unsigned long long)*(from)))
#define __builtin_memset(to, zero, size) sc_cbmc_zero(to, size)

/* Stubs do copy bytes. */
void* memset(void* to, int byte, sc_size size);
#define SC_COPY_BYTES(to, from, size) sc_cbmc_memcpy(to, from, size)
#define SC_ZERO_BYTES(to, size) memset(to, 0, size)

#include <seacoral/plugin/draw.h>

static const struct sc_pointer* sc_cbmc_pointer;

static sc_size sc_cbmc_most(const struct sc_pointer* pointer) {
  if (pointer->extent == SC_SEVERAL) return SC_CBMC_ARRAY;
  if (pointer->extent == SC_STRING) return SC_CBMC_STRING + 1;
  return pointer->extent == SC_FIXED ? pointer->count : 1;
}

/* One block for each possible length, which costs less than one of a variable size. */
static void* sc_cbmc_allocate(sc_size size) {
  const struct sc_pointer* pointer = sc_cbmc_pointer;
  const sc_size most = sc_cbmc_most(pointer);
  if (pointer->extent == SC_STRING) return __CPROVER_allocate(size, 1);
  if (pointer->extent == SC_ONE && pointer->may_be_empty && size == 0) {
    return __CPROVER_allocate(0, 1);
  }
  for (sc_size count = 0; pointer->extent == SC_SEVERAL && count < most; count++) {
    if (size == count * pointer->size) return sc_cbmc_block(pointer->type, count);
  }
  return sc_cbmc_block(pointer->type, most);
}

static unsigned char* sc_cbmc_test_pointer(unsigned char* to, const struct sc_pointer* pointer,
                                           unsigned depth, sc_size* count) {
  sc_cbmc_pointer = pointer;
  if (!SC_CBMC_SHARING) sc_object_count = 0;
  __CPROVER_assume(sc_object_count < SC_CBMC_OBJECTS);
  unsigned char* fresh = sc_draw_pointer(to, pointer, depth, count);
  if (pointer->extent == SC_FIXED || (pointer->extent == SC_ONE && !pointer->may_be_empty)) {
    *count = sc_cbmc_most(pointer);
  }
  return depth < SC_CBMC_DEPTH ? fresh : 0;
}

static long long sc_cbmc_any_length(struct sc_length* length) {
  if (length->value < 0) length->value = nondet_sc_word() >> 1;
  __CPROVER_assume(length->greatest == ~0U || length->value <= length->greatest);
  return length->value;
}

static unsigned char* sc_cbmc_any_pointer(unsigned char* to, const struct sc_pointer* pointer,
                                          unsigned depth, sc_size* count) {
  const _Bool is_null = !pointer->non_null && nondet_sc_bool();
  if (pointer->length != 0) __CPROVER_assume(sc_cbmc_any_length(pointer->length) == 0 || !is_null);
  *count = depth < SC_CBMC_DEPTH ? sc_cbmc_most(pointer) : 0;
  unsigned char* block = sc_cbmc_block(pointer->type, *count);
  *(void**)to = is_null ? 0 : block;
  return *count > 0 ? block : 0;
}

#define sc_draw_scalars sc_cbmc_draw
#define sc_draw_pointer(...) \
  (SC_CBMC_PROVING ? sc_cbmc_any_pointer(__VA_ARGS__) : sc_cbmc_test_pointer(__VA_ARGS__))
#define sc_draw_size(to, size, length, bound)                            \
  (SC_CBMC_PROVING ? sc_cbmc_store(to, size, sc_cbmc_any_length(length)) \
                   : sc_draw_size(to, size, length, bound))
#define sc_add_object(...) (SC_CBMC_SHARING ? sc_add_object(__VA_ARGS__) : (void)0)

#endif /* SEACORAL_PLUGINS_CBMC_TARGET_INPUTS_H_ */

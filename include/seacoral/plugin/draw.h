/* How the generated harness turns draws into inputs. Only the harness includes this, after the back
 * end's header. */
#ifndef SEACORAL_PLUGIN_DRAW_H_
#define SEACORAL_PLUGIN_DRAW_H_

#include <seacoral/plugin/harness.h>

#ifndef SC_BOUND /* The present value of a bound. */
#define SC_BOUND(name) (sc_bounds[name].start)
#endif
#ifndef SC_CUT /* A bound forbids the choice just drawn; SC_REJECT follows. */
#define SC_CUT(name) ((void)0)
#endif
#ifndef SC_OPEN
#define SC_OPEN(kind, tag) ((void)0)
#define SC_CLOSE() ((void)0)
#endif
#ifndef SC_PHASE /* The phase begins. */
#define SC_PHASE(phase) ((void)0)
#endif
#ifndef SC_ORACLE_FAILED
#define SC_ORACLE_FAILED() SC_REJECT()
#endif
#ifndef SC_DEFINITIONS /* For storage whose size depends on the unit. */
#define SC_DEFINITIONS(label_count)
#endif
/* These define the storage of a parameter, and of a global that no source defines. `type` is an
 * index into InputModel.types. */
#ifndef SC_DEFINE_ARGUMENT
#define SC_DEFINE_ARGUMENT(index, type, size, alignment) \
  static unsigned char SC_ARGUMENT(index)[size] __attribute__((aligned(alignment)));
#define SC_ARGUMENT(index) sc_argument_##index /* Its address, as an unsigned char *. */
#endif
#ifndef SC_DEFINE_GLOBAL
#define SC_DEFINE_GLOBAL(name, accessor, type, size, alignment) \
  unsigned char name[size] __attribute__((aligned(alignment))); \
  void* accessor(void) { return name; }
#endif
#ifndef SC_FAIL_ALLOCATIONS /* From now on: the `first`, from 1, and `more` after it. 0: none. */
#define SC_FAIL_ALLOCATIONS(first, more) ((void)0)
#endif
#ifdef SC_SETTING_UP /* Around the calls before the entry point's. Without it there are none. */
#define SC_STEPS(count) (count)
#else
#define SC_STEPS(count) 1
#endif
#ifndef SC_OBJECTS
static struct sc_object sc_objects[SC_MAX_OBJECTS];
#define SC_OBJECTS sc_objects
#endif

enum sc_extent { SC_ONE, SC_SEVERAL, SC_STRING, SC_FIXED };

/* The value that a size mapping's integer and pointers have in common; -1 until one is drawn. */
struct sc_length {
  long long value;
  unsigned greatest;
  struct sc_domain domain;
  /* For one that is only likely: */
  int departs;          /* This test treats its integer and pointers as unrelated. */
  unsigned char* block; /* Of the pointer drawn last. */
};

struct sc_pointer {
  enum sc_extent extent;
  unsigned type; /* Of an element. */
  sc_size size;  /* The same. */
  sc_size count; /* If SC_FIXED. */
  int non_null;
  int may_be_empty;
  struct sc_length* length;
};

static unsigned sc_object_count;
static const struct sc_domain sc_pointer_domain = {SC_POINTER, 1, 2, 0, 0, 0};
static const struct sc_domain sc_choice_domain = {SC_CHOICE, 2, 16, 0, 0, 0};
static const struct sc_domain sc_length_domain = {SC_LENGTH, 4, 32, SC_OWN_LENGTH, 0, 0};
static const struct sc_domain sc_text_domain = {SC_TEXT, 1, 8, 0, 0, 0};

static inline void sc_add_object(void* address, sc_size count, unsigned type, int is_string) {
  if (sc_object_count == SC_MAX_OBJECTS) SC_REJECT();
  const struct sc_object object = {address, count, type, is_string};
  SC_OBJECTS[sc_object_count++] = object;
}

/* Free of branches on the values, so that it forks no symbolic path. */
static inline void sc_draw_scalars(unsigned char* to, sc_size count,
                                   const struct sc_domain* domain) {
  SC_DRAW(to, count, domain, 0);
  if (domain->kind == SC_BOOL) {
    for (sc_size i = 0; i < count; i++) to[i] &= 1;
  } else if (domain->kind == SC_TEXT) {
    for (sc_size i = 0; i < count; i++) to[i] |= (to[i] == 0) * 'a';
  } else if (domain->kind == SC_FLOAT && domain->size == 16 && __LDBL_MANT_DIG__ == 64) {
    /* The x87 format spells out its leading bit, and has six bytes of padding. */
    for (unsigned char* end = to + 16 * count; to != end; to += 16) {
      to[7] = (to[7] & 0x7F) | ((to[8] | (to[9] & 0x7F)) != 0) << 7;
      __builtin_memset(to + 10, 0, 6);
    }
  }
}

static inline void sc_set_bits(unsigned char* to, sc_size offset, unsigned width,
                               const unsigned char* from) {
  for (unsigned i = 0; i < width; i++, offset++) {
    const unsigned bit = from[i / 8] >> i % 8 & 1;
    to[offset / 8] = (to[offset / 8] & ~(1U << offset % 8)) | bit << offset % 8;
  }
}

static inline unsigned sc_choose(unsigned count) {
  unsigned short choice;
  SC_DRAW(&choice, 1, &sc_choice_domain, count - 1);
  return choice % count;
}

static inline void sc_cut_past(sc_size value, enum sc_bound_name bound) {
  if (value <= SC_BOUND(bound)) return;
  SC_CUT(bound);
  SC_REJECT();
}

static inline sc_size sc_draw_length(struct sc_length* shared, enum sc_bound_name bound) {
  unsigned length;
  unsigned most = SC_BOUND(bound);
  if (shared != 0 && shared->value >= 0) return shared->value;
  if (shared != 0 && shared->greatest < most) most = shared->greatest;
  SC_DRAW(&length, 1, shared != 0 ? &shared->domain : &sc_length_domain, most);
  if (shared != 0 && length > shared->greatest) SC_REJECT();
  sc_cut_past(length, bound);
  if (shared != 0) shared->value = length;
  return length;
}

/* The integer of a size mapping. */
static inline void sc_draw_size(unsigned char* to, sc_size size, struct sc_length* shared,
                                enum sc_bound_name bound) {
  const unsigned long long length[2] = {sc_draw_length(shared, bound), 0};
  __builtin_memcpy(to, length, size);
}

static inline int sc_can_share(const struct sc_object* object, const struct sc_pointer* pointer) {
  return object->type == pointer->type && object->is_string == (pointer->extent == SC_STRING) &&
         object->count > 0;
}

/* A place in an earlier object; null if there is none, or the one chosen does not fit. */
static inline unsigned char* sc_draw_shared(const struct sc_pointer* pointer) {
  unsigned candidates = 0;
  const struct sc_object* object = SC_OBJECTS;
  for (unsigned i = 0; i < sc_object_count; i++) candidates += sc_can_share(object + i, pointer);
  if (candidates == 0) return 0;
  for (unsigned skip = sc_choose(candidates); !sc_can_share(object, pointer) || skip-- > 0;) {
    object++;
  }
  const sc_size places = object->count + (pointer->extent == SC_SEVERAL);
  const sc_size offset = sc_choose(places < 65536 ? places : 65536);
  const long long left = object->count - offset - object->is_string;
  struct sc_length* length = pointer->length;
  if (pointer->extent == SC_FIXED && left < (long long)pointer->count) return 0;
  if (length != 0) {
    if (length->value >= 0 ? left != length->value : left > length->greatest) return 0;
    length->value = left;
  }
  return object->address + offset * pointer->size;
}

/* Sets the pointer at `to`. If it is to a fresh block, returns that for the caller to fill. */
static inline unsigned char* sc_draw_pointer(unsigned char* to, const struct sc_pointer* pointer,
                                             unsigned depth, sc_size* count) {
  unsigned char choice;
  unsigned char* target = 0;
  unsigned char* fresh = 0;
  struct sc_length* length = pointer->length;
  const int is_string = pointer->extent == SC_STRING;
  const int non_null = pointer->non_null || (length != 0 && length->value > 0);
  SC_DRAW(&choice, 1, &sc_pointer_domain, depth < SC_BOUND(SC_DEPTH) ? SC_EMPTY : SC_NULL);
  choice %= 4;
  if (choice == SC_NULL && !non_null) {
    if (length != 0) length->value = 0;
  } else {
    if (choice == SC_SHARED) target = sc_draw_shared(pointer);
    if (target == 0 || !non_null) sc_cut_past(depth + 1, SC_DEPTH);
    if (target == 0) {
      *count = choice == SC_EMPTY && pointer->may_be_empty ? 0 : 1;
      if (pointer->extent == SC_FIXED) *count = pointer->count;
      if (pointer->extent == SC_SEVERAL) *count = sc_draw_length(length, SC_ARRAY_LENGTH);
      if (is_string) *count = sc_draw_length(length, SC_STRING_LENGTH);
      target = fresh = (unsigned char*)SC_ALLOC((*count + is_string) * pointer->size);
      sc_add_object(fresh, *count + is_string, pointer->type, is_string);
    }
  }
  __builtin_memcpy(to, &target, sizeof target);
  return fresh;
}

/* A place in the block that has this length, or its end. */
static inline void sc_draw_place(unsigned char* to, const struct sc_length* length, sc_size size,
                                 int is_end) {
  unsigned char* block = length->block;
  if (block != 0) block += size * (is_end ? length->value : sc_choose(length->value + 1));
  __builtin_memcpy(to, &block, sizeof block);
}

/* Tests have few functions to choose from, so a prover must leave the pointer arbitrary. */
#ifndef SC_SET_FUNCTION
#define SC_SET_FUNCTION(to, address) (*(void**)(to) = (address))
#endif

#endif /* SEACORAL_PLUGIN_DRAW_H_ */

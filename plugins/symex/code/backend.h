/* The header that symex compiles a unit with. No hook branches: the engine keeps a label's
 * condition beside the path, and asks about it only if the label is open. */
#ifndef SEACORAL_PLUGINS_SYMEX_CODE_BACKEND_H_
#define SEACORAL_PLUGINS_SYMEX_CODE_BACKEND_H_

_Bool sc_symex_if(const unsigned* site, _Bool holds);
void sc_symex_when(const unsigned* site, _Bool holds);
int sc_symex_within(const volatile void* base, long long index, unsigned long long size);
int sc_symex_is_set(const volatile void* base, long long offset, unsigned long long size);
int sc_symex_may_fault(const volatile void* base, long long index, unsigned long long stride,
                       long long offset, unsigned long long size, unsigned long long alignment,
                       int writes);

void sc_symex_copies_volatile(void);

int sc_symex_is_register(const volatile void* address, unsigned long long least);
/* Whether two values are the same whatever the inputs are. */
int sc_symex_is_same(const void* one, const void* other);
void sc_symex_give_up(void);
int sc_symex_scan(const char* text, const char* format, __builtin_va_list list, long* used);

/* For CUnit.surroundings. Nothing defines the function that a stub calls first. */
#define SC_HAS_REGISTERS
#define SC_HAS_LISTS
#define SC_HAS_INTERRUPTS
#define SC_SETTING_UP(is_on) ((void)0)
/* Long runs of one call are for the fuzzer, and a gap between calls makes no other test. */
#define SC_REPEATS(times) 0
#define SC_GOES_ON(step) ((step) != 0)
#define SC_FORGETS_WRITES
#define SC_IS_SAME(file, standard) sc_symex_is_same(file, standard)
#define SC_SCAN(text, format, list, used) sc_symex_scan(text, format, list, used)
#define SC_MOST_READS 40
#define SC_MOST_REPEATS 32
#define SC_IS_REGISTER(address) sc_symex_is_register(address, SC_LEAST_REGISTER)
#define SC_REJECT() sc_symex_give_up()
#define SC_UNMODELLED(name)      \
  void sc_own_stub_##name(void); \
  sc_own_stub_##name()

#define SC_COPIES_VOLATILE sc_symex_copies_volatile()
#define SC_HIT(label) sc_symex_when(&(label), 1)
#define SC_IF(site) ((int)sc_symex_if(&SC_LABEL(site), (
#define SC_FI(site) )))
#define SC_WHEN(site) sc_symex_when(&SC_LABEL(site), (
#define SC_NEHW(site) ))
#define SC_WITHIN(base, index, size) sc_symex_within(base, index, size)
#define SC_READABLE(base, offset, size, alignment) sc_symex_is_set(base, offset, size)
#define SC_SETTLED(base, offset, size, alignment) sc_symex_is_set(base, offset, size)
#define SC_MAY_FAULT(...) sc_symex_may_fault(__VA_ARGS__)
#define SC_OVERFLOWS(operation, type, a, b, most) __builtin_##operation##_overflow(a, b, &(type){0})

#endif /* SEACORAL_PLUGINS_SYMEX_CODE_BACKEND_H_ */

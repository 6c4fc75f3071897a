/* What the files of the native runtime share. */
#ifndef SEACORAL_LIB_C_RUNTIME_INTERNAL_H_
#define SEACORAL_LIB_C_RUNTIME_INTERNAL_H_

#include <seacoral/plugin/native.h>
#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

/* The sanitizers' interface, declared here so that any compiler can build the runtime. */
void* __asan_region_is_poisoned(const void* begin, size_t size);
void __asan_poison_memory_region(const volatile void* begin, size_t size);
void __asan_unpoison_memory_region(const volatile void* begin, size_t size);
void __asan_handle_no_return(void);
void __asan_get_shadow_mapping(size_t* scale, size_t* offset);
const char* __asan_get_report_description(void);
void* __asan_get_report_address(void);
size_t __asan_get_report_access_size(void);
int __sanitizer_get_ownership(const volatile void* block);
size_t __sanitizer_get_allocated_size(const volatile void* block);
const void* __sanitizer_get_allocated_begin(const void* inside);
void __sanitizer_set_death_callback(void (*callback)(void));

#define SC_CALLER() ((uintptr_t)__builtin_return_address(0))

/* run.c */
extern struct sc_native_options sc_options;
extern struct sc_outcome sc_outcome;
extern long sc_withheld_steps; /* Those left at a fault, which ends the run at its next step. */
extern volatile int sc_running;
/* libc's own _longjmp. ASan's reads /proc/self/maps each time that it leaves a signal handler. */
extern void (*sc_jump)(jmp_buf target, int value) __attribute__((noreturn));
extern uintptr_t sc_interrupted_stack; /* Set by a handler that is about to end the run. */
/* The limits of contain.h that runs are under. A back end may define it in our place. */
unsigned sc_containment(void);
__attribute__((noreturn)) void sc_leave(void);
/* Notes the run's first fault. Returns 0, noting nothing, if the user ignores this kind. */
int sc_note_fault(const char* kind, uintptr_t place, const void* const* address);
/* Notes the fault and ends the run, unless the kind is ignored. */
void sc_fault(const char* kind, uintptr_t place, const void* const* address);
/* For a fault that nothing can follow. If its kind is ignored, the run is rejected. */
__attribute__((noreturn)) void sc_fatal_fault(const char* kind, uintptr_t place,
                                              const void* const* address);

/* signals.c */
extern jmp_buf* volatile sc_rescue; /* If set, where a bad access goes instead of being a fault. */
void sc_catch_signals(void);

/* sanitizers.c */
void sc_catch_sanitizers(void);

/* heap.c */
void sc_free_leftovers(void);
int sc_is_input(const void* address);
int sc_is_tracked(const void* block);
/* All that the run has allocated, in order, the freed ones too. */
void* const* sc_tracked_blocks(size_t* count);

/* memory.c */
const void* sc_first_poisoned(const void* begin, size_t size);
size_t sc_readable_prefix(const void* begin, size_t size);
int sc_is_static(const void* address);

/* The harness: the functions that an input can point to. */
extern const unsigned sc_function_count;
void* sc_function_address(unsigned index);

/* globals.c */
void sc_save_globals(void);
void sc_restore_globals(void);
/* Visits each word that is not as it was when it was saved. */
void sc_visit_changed_globals(void (*visit)(const uintptr_t* word));

#endif /* SEACORAL_LIB_C_RUNTIME_INTERNAL_H_ */

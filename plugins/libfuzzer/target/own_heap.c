/* Keeps libFuzzer's own blocks off ASan's heap. There each run's copy of the input would cost more
 * than a small function does, and a write far past a block could reach the corpus. */
#include <stddef.h>
#include <unistd.h>

void* __libc_malloc(size_t size);
void __libc_free(void* block);

/* The other forms of operator new and delete call these two. */
#if __SIZEOF_SIZE_T__ == 8
void* operator_new(size_t size) __asm__("_Znwm");
#else
void* operator_new(size_t size) __asm__("_Znwj");
#endif
void operator_delete(void* block) __asm__("_ZdlPv");

void* operator_new(size_t size) {
  void* block = __libc_malloc(size);
  if (block == NULL) _exit(1);
  return block;
}

void operator_delete(void* block) { __libc_free(block); }

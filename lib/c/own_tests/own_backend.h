/* The header that the user's own tests, and the sources that they use, are compiled with. */
struct sc_own_value {
  const volatile void* address;
  __SIZE_TYPE__ size;
};

void sc_own_hit(unsigned label);
/* The values of the parameters end with a null address. */
void sc_own_enter(unsigned function, const struct sc_own_value* parameters);

#define SC_HIT(label) sc_own_hit(label)

/* The real one, since a test may give its verdict from an atexit handler. */
#ifndef exit
#define exit exit
#endif

#include <seacoral/plugin/native.h>

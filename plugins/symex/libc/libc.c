// All the models, as the one module that the engine links from.

// NOLINTBEGIN(bugprone-suspicious-include)
#include "ctype.c"
#include "long_double.c"
#include "stdlib.c"
#include "string.c"
// These use the helpers of those above.
#include "printf.c"
#include "scanf.c"
// NOLINTEND(bugprone-suspicious-include)

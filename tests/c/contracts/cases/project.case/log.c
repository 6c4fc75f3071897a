#include <math.h>
#include <string.h>

#include "stack.h"

int pushes;
int missing(double value);

//@ ensures \result == 1;
static int same_name(void) { return (int)strlen("a"); }

void note(void) { pushes += same_name() * (limit & 1); }

int main(void) { missing(isnan((double)pushes)); }

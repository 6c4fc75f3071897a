#include <assert.h>
#include <stdlib.h>

#include "login.h"

int main(void) {
  static const unsigned short codes[] = {7, 0, 40001, 9, 9};
  struct part *last = calloc(1, sizeof *last);
  struct part first = {"open", last};
  struct request request = {codes, 5, 3, {.number = 1L << 40}, &first};
  last->text = "sesame";
  /* Enough refusals to use up the calls that are kept for coming first. */
  for (salt = 100; salt < 140; salt++) assert(login(&request, 1) == 0);
  salt = 123456789;
  return login(&request, 1) != 1;
}

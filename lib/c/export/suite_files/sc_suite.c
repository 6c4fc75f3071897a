/* All the support code of the tests, as one file to compile. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "blocks.c"
#include "call_log.c"
#include "calls.c"
#include "checks.c"
#include "confine.c"
#include "contain.c"
#include "interrupts.c"
#include "life.c"
#include "real_streams.c"
#include "registers.c"
#include "run_forked.c"
#include "run_in_place.c"
#include "write_guard.c"
/* NOLINTEND(bugprone-suspicious-include) */

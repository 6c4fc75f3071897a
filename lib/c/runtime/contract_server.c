/* Runs flat tests under E-ACSL, each in a fork of its own. It speaks replay's protocol, with no
 * labels, objects or globals. E-ACSL has its own allocator, so there are no sanitizers here. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "lib/c/runtime/channel.h"
#include "lib/c/runtime/replay_protocol.h"
#include "lib/support/contain.h"
/* Replay's header has its own of these. */
#undef SC_ALLOC
#undef SC_REJECT
#include "lib/c/runtime/contract_backend.h"

enum { CHANNEL = 3, WALL_CLOCK_FACTOR = 3 };

extern const char __executable_start[];
void* __e_acsl_store_block(void* block, size_t size);
void __e_acsl_full_init(void* block);

/* Shared with the fork. It stays SC_REJECTED until the precondition has held. */
static struct sc_reply* reply;
static struct sc_request request;
static unsigned char flat[SC_MAX_FLAT];
static unsigned char treatments[SC_MAX_OBJECTS];
static size_t drawn;
static size_t object_count;
static unsigned broken_guard;

static int is_entering(void) {
  return reply->phase == SC_CALL && reply->outcome.ending == SC_REJECTED;
}

void sc_contract_leave(void) { _exit(0); }

void sc_contract_check(int holds, int clause, int role) {
  unsigned long long* frames = reply->outcome.frames;
  if (role == SC_CLAUSE_GUARD && !holds && broken_guard == 0) broken_guard = clause + 1;
  if (role == SC_CLAUSE_GUARD || role == SC_CLAUSE_IGNORED) return;
  const int of_entry = role == SC_CLAUSE_REQUIRES && is_entering();
  if (holds && broken_guard == 0) {
    reply->steps += of_entry;
    return;
  }
  if (of_entry || frames[SC_BROKEN_CLAUSE] == 0) {
    frames[SC_BROKEN_CLAUSE] = clause + 1;
    frames[SC_BROKEN_GUARD] = broken_guard;
#pragma GCC diagnostic ignored "-Wframe-address"
    frames[SC_BROKEN_BY] = (uintptr_t)__builtin_return_address(1) - 1;
  }
  broken_guard = 0;
  /* What breaks before the precondition is checked counts only if that holds. */
  if (of_entry || reply->outcome.ending != SC_REJECTED) sc_contract_leave();
}

void sc_contract_entered(void) {
  if (is_entering()) reply->outcome.ending = SC_RETURNED;
}

/* E-ACSL copies each \old on entry, even one that its clause uses only when it is defined. */
int sc_contract_is_defined(void) {
  const int is_defined = broken_guard == 0;
  broken_guard = 0;
  return is_defined;
}

/* What only unreachable code names need not exist, and is then at address 0. */
void sc_contract_store(void* global, size_t size) {
  if (global != NULL && size > 0) __e_acsl_store_block(global, size);
}

void sc_contract_initialize(void* global) {
  if (global != NULL) __e_acsl_full_init(global);
}

void sc_contract_draw(void* to, size_t size) {
  const size_t given = size < request.size - drawn ? size : request.size - drawn;
  memset(mempcpy(to, flat + drawn, given), 0, size - given);
  drawn += given;
}

void* sc_contract_alloc(size_t size) {
  const int is_padded =
      object_count < request.object_count && treatments[object_count] == SC_PADDED;
  const size_t padding = is_padded ? SC_PADDING : 0;
  object_count++;
  /* E-ACSL has no empty blocks. The end of another is as good: not NULL, and not valid. */
  const size_t lead = size == 0 && !is_padded ? 1 : padding;
  char* block = calloc(lead + size + padding, 1);
  if (block == NULL) sc_contract_leave();
  return block + lead;
}

void sc_contract_phase(int phase) {
  reply->phase = phase;
  if (phase == SC_CALL && !sc_contract_guards_entry) sc_contract_entered();
  if (phase == SC_ORACLE) sc_contract_leave();
}

/* Replay has judged these already, and ended the run at a false one. */
void sc_assume_hook(int holds) {
  if (!holds) sc_contract_leave();
}
void sc_assert_hook(int holds) { sc_assume_hook(holds); }

static void set_timer(int timer, double seconds) {
  const struct itimerval once = {.it_value = {(long)seconds, (long)(seconds * 1e6) % 1000000}};
  setitimer(timer, &once, NULL);
}

static void run_test(void) {
  close(CHANNEL);
  if (sc_contain(SC_CONTAIN_PROCESS, NULL) != 0) _exit(1);
  set_timer(ITIMER_PROF, request.seconds);
  set_timer(ITIMER_REAL, WALL_CLOCK_FACTOR * request.seconds);
  sc_build_inputs();
  sc_call_entry();
  sc_contract_leave();
}

/* Called by the translation's `main`, once E-ACSL knows the globals. */
void sc_contract_serve(void) {
  const char no_hits = 0;
  reply = mmap(NULL, sizeof *reply, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  while (reply != MAP_FAILED && sc_receive(CHANNEL, &request, sizeof request)) {
    if (request.kind != SC_REQUEST_RUN) continue;
    if (!sc_receive(CHANNEL, flat, request.size)) break;
    if (!sc_receive(CHANNEL, treatments, request.object_count)) break;
    *reply =
        (struct sc_reply){.magic = SC_REPLY_MAGIC,
                          .kind = SC_REPLY_ENDED,
                          .image = (uintptr_t)__executable_start,
                          .outcome = {.ending = SC_REJECTED, .frame_count = SC_CONTRACT_FRAMES}};
    const pid_t child = _Fork();
    if (child == 0) run_test();
    if (child < 0 || waitpid(child, &reply->wait_status, 0) != child) break;
    if (!sc_transmit(CHANNEL, reply, sizeof *reply) || !sc_transmit(CHANNEL, &no_hits, 1)) break;
  }
  _exit(0);
}

/* An analyzer that does what its `script` option says, one word after another. It is built several
 * times over, under different names and with different capabilities. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "seacoral/plugin/abi.h"

enum { GO_ON = -1, CHUNK = 1 << 20, TEXT = 4096 };

static sc_bytes bytes(const char* text) { return (sc_bytes){text, strlen(text)}; }

static void say(const sc_host* host, const char* text) { host->log(host, SC_LOG_INFO, text); }

/* Offers each seed again, with a suffix. */
static void echo_seeds(const sc_host* host, const char* suffix) {
  char text[TEXT];
  do {
    for (sc_bytes seed; host->next_seed(host, &seed);) {
      snprintf(text, sizeof text, "seed %.*s", (int)seed.size, seed.data);
      say(host, text);
      snprintf(text, sizeof text, "%.*s%s", (int)seed.size, seed.data, suffix);
      host->offer_test(host, bytes(text), 0);
    }
  } while (host->wait_news(host, host->seconds_left(host)) && !host->should_stop(host));
}

static void await_answer(const sc_host* host) {
  char text[TEXT];
  while (!host->should_stop(host)) {
    const sc_finding_info* found = host->next_finding(host);
    if (found == NULL) host->wait_news(host, 1);
    if (found == NULL || found->tag == 0) continue;
    snprintf(text, sizeof text, "offer %d is %s at %s:%u, grade %u", (int)found->tag, found->kind,
             found->file, found->line, found->grade);
    say(host, text);
    return;
  }
}

/* "x=1;p[0].y=2" */
static void offer_integers(const sc_host* host, char* assignments) {
  enum { MOST = 8 };
  sc_value values[MOST];
  int numbers[MOST];
  char names[MOST][64];
  size_t count = 0;
  for (char* item; count < MOST && (item = strsep(&assignments, ";")) != NULL; count++) {
    const char* place = strsep(&item, "=");
    const int length = (int)strcspn(place, ".[");
    snprintf(names[count], sizeof names[count], "%.*s", length, place);
    numbers[count] = (int)strtol(item, NULL, 0);
    values[count] = (sc_value){names[count], place + length, &numbers[count], sizeof(int)};
  }
  const sc_error error = host->offer_values(host, values, count, 0);
  if (error != NULL) say(host, error);
}

static void list_job(const sc_host* host) {
  char text[TEXT];
  for (uint32_t id = 1; id <= host->label_count; id++) {
    snprintf(text, sizeof text, "label %u of %s at line %u is %s", id, host->entrypoint,
             host->label(host, id)->line, host->is_open(host, id) ? "open" : "decided");
    say(host, text);
  }
  for (uint32_t i = 0; i < host->input_count; i++) {
    const sc_input_info* input = host->input(host, i);
    snprintf(text, sizeof text, "input %s: kind %u, %d bytes", input->name, input->kind,
             (int)input->bytes);
    say(host, text);
  }
}

static void run_child(const sc_host* host, const char* program) {
  const char* const arguments[] = {program, NULL};
  const sc_command command = {.size = sizeof command, .arguments = arguments, .contained = true};
  sc_child* child = NULL;
  sc_exit result = {0};
  char text[TEXT];
  const sc_error error = host->start_child(host, &command, &child);
  if (error != NULL) {
    say(host, error);
    return;
  }
  host->wait_child(host, child, host->seconds_left(host), &result);
  host->end_child(host, child);
  snprintf(text, sizeof text, "%s exited with %d", program, result.status);
  say(host, text);
}

static void misbehave(const sc_host* host, const char* verb) {
  static void* volatile hoard;
  if (strcmp(verb, "crash") == 0) {
    fputs("last words\n", stderr);
    signal(SIGSEGV, SIG_DFL); /* A sanitizer would catch it. */
    raise(SIGSEGV);
  }
  if (strcmp(verb, "die") == 0) raise(SIGKILL);
  while (strcmp(verb, "hang") == 0) pause();
  /* Bounded, so that a host that fails to stop it fails a test and not the machine. */
  for (int i = 0; strcmp(verb, "eat") == 0 && i < 512; i++) {
    hoard = malloc(CHUNK);
    if (hoard != NULL) memset(hoard, 1, CHUNK);
    usleep(1000);
  }
  while (strcmp(verb, "print") == 0) printf("%4000d\n", 0);
  while (strcmp(verb, "shout") == 0) host->log(host, SC_LOG_WARNING, "look at me");
  if (strcmp(verb, "garble") == 0) dprintf(3, "this is not a message");
}

static int obey(const sc_host* host, const char* verb, char* argument) {
  const char* const assumptions[] = {"its own assumption", NULL};
  const uint32_t number = argument != NULL ? strtoul(argument, NULL, 10) : 0;
  if (strcmp(verb, "exhaust") == 0) return SC_EXHAUSTED;
  if (strcmp(verb, "fail") == 0) return SC_FAILED;
  if (strcmp(verb, "ready") == 0) host->ready(host);
  if (strcmp(verb, "offer") == 0) host->offer_test(host, bytes(argument), 0);
  if (strcmp(verb, "set") == 0) offer_integers(host, argument);
  if (strcmp(verb, "prove") == 0) host->offer_proof(host, number, assumptions);
  if (strcmp(verb, "explain") == 0) host->explain(host, number, strchr(argument, ':') + 1);
  if (strcmp(verb, "echo") == 0) echo_seeds(host, argument);
  if (strcmp(verb, "list") == 0) list_job(host);
  if (strcmp(verb, "child") == 0) run_child(host, argument);
  if (strcmp(verb, "ask") == 0) {
    host->offer_test(host, bytes(argument), 7);
    await_answer(host);
  }
  if (strcmp(verb, "late") == 0) {
    while (host->seconds_left(host) > 0.5) usleep(1000);
    host->offer_test(host, bytes(argument), 0);
  }
  while (strcmp(verb, "flood") == 0 && !host->should_stop(host)) {
    host->offer_test(host, bytes(argument), 0);
  }
  /* Until that label is decided; with none, until the stop. */
  while (strcmp(verb, "wait") == 0 && !host->should_stop(host) &&
         (number == 0 || host->is_open(host, number))) {
    host->wait_news(host, 1);
  }
  /* Until no other analyzer can send a seed. */
  while (strcmp(verb, "outlast") == 0 && !host->should_stop(host) && host->expects_seeds(host)) {
    host->wait_news(host, 1);
  }
  misbehave(host, verb);
  return GO_ON;
}

static int run(const sc_host* host, sc_error* failure) {
  char script[TEXT];
  snprintf(script, sizeof script, "%s", host->option(host, "script"));
  *failure = "the script said so";
  for (char *rest = script, *word; (word = strsep(&rest, " ")) != NULL;) {
    const char* verb = strsep(&word, ":");
    const int ending = obey(host, verb, word);
    if (ending != GO_ON) return ending;
  }
  return SC_FINISHED;
}

const sc_plugin* seacoral_plugin(void) {
  static const sc_option options[] = {
      {"script", SC_OPTION_TEXT, "", "What to do."},
      {"timeout", SC_OPTION_NUMBER, "0", "Seconds; 0 for no limit."}};
  static const sc_plugin plugin = {.size = sizeof plugin,
                                   .abi_version = SC_ABI_VERSION,
                                   .name = PLUGIN_NAME,
                                   .version = "1.2",
                                   .summary = "Follows a script.",
                                   .capabilities = CAPABILITIES,
                                   .options = options,
                                   .option_count = sizeof options / sizeof *options,
                                   .run = run};
  return &plugin;
}

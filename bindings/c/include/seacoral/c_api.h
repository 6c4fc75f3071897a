/* SeaCoral for C. Each call does what its namesake in the C++ headers does.
 *
 * A call that can fail returns NULL on success, and else an error that the caller frees. It then
 * leaves its results alone. Each `_free` takes NULL. A call that is given a function calls it for
 * each item, with `data`. The item lasts until that returns, and only gains fields at its end. */
#ifndef SEACORAL_C_API_H_
#define SEACORAL_C_API_H_

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <seacoral/c_test.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct seacoral_error seacoral_error;
typedef struct seacoral_bytes seacoral_bytes;
typedef struct seacoral_config seacoral_config;
typedef struct seacoral_campaign seacoral_campaign;
typedef struct seacoral_report seacoral_report;
typedef struct seacoral_gates seacoral_gates;

/* Such as "0.1.0". */
const char* seacoral_version(void);

/* Fit to show, and valid as long as the error is. */
const char* seacoral_error_message(const seacoral_error*);
/* An absl::StatusCode, such as 3 for an invalid argument and 5 for something not found. */
int seacoral_error_code(const seacoral_error*);
void seacoral_error_free(seacoral_error*);

/* A zero follows them, so text can be used as it is. `size` may be NULL. */
const char* seacoral_bytes_data(const seacoral_bytes*, size_t* size);
void seacoral_bytes_free(seacoral_bytes*);

/* With every key at its default. */
seacoral_error* seacoral_config_new(seacoral_config** config);
void seacoral_config_free(seacoral_config*);
/* Reads a seacoral.toml. */
seacoral_error* seacoral_config_load(seacoral_config*, const char* file);
/* Sets a key such as "run.time", from text as a flag would give it. */
seacoral_error* seacoral_config_set(seacoral_config*, const char* key, const char* value);
/* Sets a list from items that may hold commas. */
seacoral_error* seacoral_config_set_list(seacoral_config*, const char* key,
                                         const char* const* items, size_t count);

/* A key's value in the form that seacoral_config_set takes. */
seacoral_error* seacoral_config_get(const seacoral_config*, const char* key,
                                    seacoral_bytes** value);
/* The text of a seacoral.toml to be saved in `folder`. */
seacoral_error* seacoral_config_to_toml(const seacoral_config*, const char* folder,
                                        seacoral_bytes** text);
/* Every key, as a page of Markdown. */
seacoral_error* seacoral_config_page(const seacoral_config*, seacoral_bytes** page);
/* The nearest seacoral.toml in `folder` or above it; empty if there is none. */
seacoral_error* seacoral_find_config_file(const char* folder, seacoral_bytes** file);

typedef struct seacoral_option {
  const char* key;
  const char* type; /* "boolean", "integer", "number", "text" or "list". */
  const char* default_value;
  const char* help;
  seacoral_texts flags;
  bool inert; /* Accepted with a notice, and without effect. */
} seacoral_option;

typedef struct seacoral_tool {
  const char* name;
  const char* version;
  const char* summary;
  const char* path;
  const char* state;       /* "READY", "NOT_INSTALLED", "NOT_LOADED" or "OFF". */
  const char* unavailable; /* Why it is not ready, and how to mend that. */
  const char* program;
  bool makes_tests;
  bool proves;
  bool takes_seeds;
  bool runs_only_if_named;
} seacoral_tool;

typedef struct seacoral_rule_result {
  const char* analyzer;
  const char* rule;
  const char* failure; /* Empty if it keeps the rule. */
} seacoral_rule_result;

seacoral_error* seacoral_config_options(const seacoral_config*,
                                        void (*visit)(void* data, const seacoral_option*),
                                        void* data);
seacoral_error* seacoral_config_tools(const seacoral_config*,
                                      void (*visit)(void* data, const seacoral_tool*), void* data);
/* Tries these analyzers against the plugin rules; all if `count` is 0. `should_stop` may be NULL.
 */
seacoral_error* seacoral_check_conformance(const seacoral_config*, const char* const* names,
                                           size_t count,
                                           void (*visit)(void* data, const seacoral_rule_result*),
                                           bool (*should_stop)(void* data), void* data);

/* Where the search on one unit stands. It only gains fields at its end. */
typedef struct seacoral_progress {
  const char* entrypoint;
  uint32_t labels;
  uint32_t covered;
  uint32_t uncoverable;
  uint32_t tests;
  uint32_t findings;
  double seconds;
  seacoral_texts running; /* Analyzers. */
} seacoral_progress;

/* A runtime error. It only gains fields at its end. */
typedef struct seacoral_finding {
  const char* kind;
  const char* grade; /* "DEFECT", "PRECONDITION" or "RESOURCE". */
  const char* file;
  uint32_t line;
  const char* explanation;
  const char* remedy;
  const char* fingerprint; /* In a report. */
} seacoral_finding;

/* A coverage objective, and what is known of it. */
typedef struct seacoral_label {
  uint32_t id;
  const char* file;
  uint32_t line;
  const char* function;
  const char* criterion;
  const char* predicate;
  const char* fingerprint; /* In a report. */
  const char* verdict;     /* "COVERED", "UNCOVERABLE" or "UNKNOWN". */
  const char* reason;
} seacoral_label;

/* Each callback is optional, and runs on the thread that called the campaign. What it is given
 * lasts until it returns. */
typedef struct seacoral_observer {
  size_t size;                                             /* sizeof(seacoral_observer) */
  void* data;                                              /* Passed to each callback. */
  void (*on_log)(void* data, int level, const char* text); /* 1 is an error, 5 for debugging. */
  void (*on_progress)(void* data, const seacoral_progress*);
  void (*on_finding)(void* data, const seacoral_finding*);
  void (*on_test)(void* data, const seacoral_test*); /* It has no name and no `data` yet. */
  void (*on_verdict)(void* data, const seacoral_label*);
  void (*on_unit)(void* data,
                  const seacoral_report*); /* Of that unit alone, as each of several ends. */
} seacoral_observer;

/* Checks the configuration and reads the sources. Both arguments are copied; `observer` may be
 * NULL. */
seacoral_error* seacoral_campaign_new(const seacoral_config*, const seacoral_observer* observer,
                                      seacoral_campaign** campaign);
void seacoral_campaign_free(seacoral_campaign*);
/* The units and their labels, with no results. */
seacoral_error* seacoral_campaign_labels(seacoral_campaign*, seacoral_report** report);
/* Searches for tests, and writes the output folder. */
seacoral_error* seacoral_campaign_run(seacoral_campaign*, seacoral_report** report);
/* Runs the output folder's tests again, with no analyzer. */
seacoral_error* seacoral_campaign_replay(seacoral_campaign*, seacoral_report** report);
/* Writes the output folder from the stored results. */
seacoral_error* seacoral_campaign_export(seacoral_campaign*, seacoral_report** report);
/* Takes changed results as right, for these tests or functions; for all if `count` is 0. */
seacoral_error* seacoral_campaign_accept(seacoral_campaign*, const char* const* tests, size_t count,
                                         seacoral_report** report);
/* Accept and run in one. */
seacoral_error* seacoral_campaign_run_and_accept(seacoral_campaign*, const char* const* tests,
                                                 size_t count, seacoral_report** report);
/* Adds the tests to the test data, and replays. If any does not fit its function, none is added. */
seacoral_error* seacoral_campaign_add_tests(seacoral_campaign*, const seacoral_new_test* tests,
                                            size_t count, seacoral_report** report);
/* Writes down the remedies of the last report's preconditions, and says what it entered. */
seacoral_error* seacoral_campaign_assume_preconditions(seacoral_campaign*,
                                                       seacoral_bytes** entered);
/* Accepts a finding or justifies a label. `subject` is its fingerprint or FILE:LINE. */
seacoral_error* seacoral_campaign_add_review(seacoral_campaign*, const char* subject,
                                             const char* reason, const char* author);
/* Names who has approved the review of `subject`. */
seacoral_error* seacoral_campaign_approve_review(seacoral_campaign*, const char* subject,
                                                 const char* approver);
/* Adds what seacoral_pack_results gave to the output folder's tests and proofs. */
seacoral_error* seacoral_campaign_import(seacoral_campaign*, const char* results, size_t size);
/* run.output, with its default applied. */
seacoral_error* seacoral_campaign_output_folder(seacoral_campaign*, seacoral_bytes** folder);
/* The log of the last run; empty before the first. */
seacoral_error* seacoral_campaign_log_file(seacoral_campaign*, seacoral_bytes** file);
/* Ends the current call soon, or else the next. Safe from any thread and from a signal handler. */
void seacoral_campaign_cancel(seacoral_campaign*);

/* The tests and proofs of an output folder, as one message. */
seacoral_error* seacoral_pack_results(const char* output, seacoral_bytes** results);

/* Reads a report.json. */
seacoral_error* seacoral_report_load(const char* file, seacoral_report** report);
/* The same from the file's text. */
seacoral_error* seacoral_report_parse(const char* json, seacoral_report** report);
void seacoral_report_free(seacoral_report*);
/* All of it, as report.json has it. */
seacoral_error* seacoral_report_json(const seacoral_report*, seacoral_bytes** json);
/* Labels by verdict, each counted once. Any of the pointers may be NULL. */
void seacoral_report_count(const seacoral_report*, uint32_t* covered, uint32_t* uncoverable,
                           uint32_t* unknown);
/* The folder with the suite; empty if none was written. Valid as long as the report is. */
const char* seacoral_report_output(const seacoral_report*);

/* The figure that gates and reports use. */
typedef struct seacoral_coverage {
  const char* criterion;
  size_t covered;
  size_t uncoverable;
  size_t justified;
  size_t open;
  double percent; /* Proved and justified labels do not count. */
} seacoral_coverage;

typedef struct seacoral_analyzer_run {
  const char* entrypoint;
  const char* analyzer;
  double seconds;
  /* "FINISHED", "NOT_INSTALLED", "NOT_LOADED", "FAILED", "CRASHED" or "KILLED". */
  const char* ending;
  const char* failure;
} seacoral_analyzer_run;

enum { SEACORAL_SUITE, SEACORAL_CHANGED, SEACORAL_RETIRED, SEACORAL_REMOVED };

/* `which` is one of those four. */
seacoral_error* seacoral_report_tests(const seacoral_report*, int which,
                                      void (*visit)(void* data, const seacoral_test*), void* data);
/* Each once, however many units run into it. */
seacoral_error* seacoral_report_findings(const seacoral_report*,
                                         void (*visit)(void* data, const seacoral_finding*),
                                         void* data);
/* By criterion. */
seacoral_error* seacoral_report_coverage(const seacoral_report*,
                                         void (*visit)(void* data, const seacoral_coverage*),
                                         void* data);
seacoral_error* seacoral_report_analyzers(const seacoral_report*,
                                          void (*visit)(void* data, const seacoral_analyzer_run*),
                                          void* data);
/* The findings that are new or gone since `baseline`, and the labels that are newly or no longer
 * open. A label here has no verdict. */
seacoral_error* seacoral_report_compare(
    const seacoral_report* baseline, const seacoral_report*,
    void (*on_finding)(void* data, const seacoral_finding*, bool is_new),
    void (*on_label)(void* data, const seacoral_label*, bool is_newly_open), void* data);

/* What the command prints when a run ends. */
seacoral_error* seacoral_report_summary(const seacoral_report*, seacoral_bytes** text);
/* For a report of seacoral_campaign_labels: what `check` and `labels` print, and the tables that
 * `init` adds. `project` is the folder that the report's paths start from. */
seacoral_error* seacoral_report_outline_summary(const seacoral_report*, seacoral_bytes** text);
seacoral_error* seacoral_report_label_list(const seacoral_report*, const char* project,
                                           seacoral_bytes** text);
seacoral_error* seacoral_report_inferred_tables(const seacoral_report*, seacoral_bytes** text);

/* None is set at first. Each takes what the flag of its name does. */
seacoral_error* seacoral_gates_new(seacoral_gates** gates);
void seacoral_gates_free(seacoral_gates*);
seacoral_error* seacoral_gates_fail_on(seacoral_gates*, const char* list);
seacoral_error* seacoral_gates_min_coverage(seacoral_gates*, const char* list);
seacoral_error* seacoral_gates_min_mutation_score(seacoral_gates*, const char* percent);
seacoral_error* seacoral_gates_baseline(seacoral_gates*, const seacoral_report* baseline);
/* One text for each gate that the report does not pass. */
seacoral_error* seacoral_gates_failures(const seacoral_gates*, const seacoral_report*,
                                        void (*visit)(void* data, const char* failure), void* data);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif /* SEACORAL_C_API_H_ */

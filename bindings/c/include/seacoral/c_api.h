/* SeaCoral for C. Each call does what its namesake in config.h, campaign.h or report.h does.
 *
 * A call that can fail returns NULL on success, and else an error that the caller frees. It then
 * leaves its results alone. Each `_free` takes NULL. */
#ifndef SEACORAL_C_API_H_
#define SEACORAL_C_API_H_

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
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

/* Where the search on one unit stands. It only gains fields at its end. */
typedef struct seacoral_progress {
  const char* entrypoint;
  uint32_t labels;
  uint32_t covered;
  uint32_t uncoverable;
  uint32_t tests;
  uint32_t findings;
  double seconds;
} seacoral_progress;

/* A runtime error. It only gains fields at its end. */
typedef struct seacoral_finding {
  const char* kind;
  const char* grade; /* "DEFECT", "PRECONDITION" or "RESOURCE". */
  const char* file;
  uint32_t line;
  const char* explanation;
} seacoral_finding;

/* Each callback is optional, and runs on the thread that called the campaign. What it is given
 * lasts until it returns. */
typedef struct seacoral_observer {
  size_t size;                                             /* sizeof(seacoral_observer) */
  void* data;                                              /* Passed to each callback. */
  void (*on_log)(void* data, int level, const char* text); /* 1 is an error, 5 for debugging. */
  void (*on_progress)(void* data, const seacoral_progress*);
  void (*on_finding)(void* data, const seacoral_finding*);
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
/* Ends the current call soon, or else the next. Safe from any thread and from a signal handler. */
void seacoral_campaign_cancel(seacoral_campaign*);

/* The tests and proofs of an output folder, as one message. */
seacoral_error* seacoral_pack_results(const char* output, seacoral_bytes** results);

/* Reads a report.json. */
seacoral_error* seacoral_report_load(const char* file, seacoral_report** report);
void seacoral_report_free(seacoral_report*);
/* All of it, as report.json has it. */
seacoral_error* seacoral_report_json(const seacoral_report*, seacoral_bytes** json);
/* Labels by verdict, each counted once. Any of the pointers may be NULL. */
void seacoral_report_count(const seacoral_report*, uint32_t* covered, uint32_t* uncoverable,
                           uint32_t* unknown);
/* The folder with the suite; empty if none was written. Valid as long as the report is. */
const char* seacoral_report_output(const seacoral_report*);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif /* SEACORAL_C_API_H_ */

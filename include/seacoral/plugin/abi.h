/* The analyzer plugin ABI. A plugin is a shared object that exports seacoral_plugin().
 * docs/plugins.md has a whole example; analyzer.h wraps this for C++.
 *
 * Growth. A struct that starts with `size` only gains fields at its end, and a missing field reads
 * as zero. The other structs never change. SC_ABI_VERSION changes only if that promise is broken.
 *
 * Errors. A function that returns sc_error gives NULL on success, and otherwise text for the user.
 *
 * Lifetimes. The host copies what it is given. What it returns, errors included, stays valid until
 * the same thread calls the same function again, unless the comment promises more. */
#ifndef SEACORAL_PLUGIN_ABI_H_
#define SEACORAL_PLUGIN_ABI_H_

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SC_ABI_VERSION 1

typedef const char* sc_error;
typedef const char* const* sc_strings; /* Ends with NULL. NULL itself is the empty list. */

typedef struct sc_bytes {
  const char* data;
  size_t size;
} sc_bytes;

enum { SC_LOG_ERROR = 1, SC_LOG_WARNING, SC_LOG_NOTICE, SC_LOG_INFO, SC_LOG_DEBUG };

typedef struct sc_label_info {
  uint32_t size;
  uint32_t id;
  const char* file;
  uint32_t line;
  uint32_t column;
  const char* function;
  const char* criterion;
  const char* predicate;
} sc_label_info;

enum {
  SC_INPUT_OTHER,
  SC_INPUT_BOOL,
  SC_INPUT_SIGNED,
  SC_INPUT_UNSIGNED,
  SC_INPUT_FLOAT,
  SC_INPUT_POINTER,
  SC_INPUT_ARRAY,
  SC_INPUT_STRUCT,
  SC_INPUT_UNION
};

typedef struct sc_type_info sc_type_info;

typedef struct sc_field {
  const char* name;
  const sc_type_info* type;
  uint32_t bit_width; /* 0 unless it is a bit-field. */
} sc_field;

typedef struct sc_enumerator {
  const char* name;
  int64_t value;
} sc_enumerator;

/* Types can form a cycle, through `element`. */
struct sc_type_info {
  uint32_t size;
  uint32_t kind;    /* SC_INPUT_*. An enum is an integer with enumerators. */
  const char* name; /* In C, such as "struct node *". */
  uint64_t bytes;
  const sc_field* fields; /* Those of an anonymous member too. */
  size_t field_count;
  const sc_enumerator* enumerators;
  size_t enumerator_count;
  const sc_type_info* element; /* Of an array or a pointer. NULL if tests cannot give it one. */
  uint64_t count;              /* How many elements it has; 0 if that is up to the test. */
  bool is_string;              /* It points to characters and a terminator. */
};

/* A parameter, or a global that is an input. */
typedef struct sc_input_info {
  uint32_t size;
  uint32_t kind;    /* SC_INPUT_*. An enum is an integer. */
  const char* name; /* "::name" for a global that a parameter hides. */
  uint64_t bytes;
  bool is_global;
  const sc_type_info* type;
} sc_input_info;

/* A number or a string somewhere in the inputs. */
typedef struct sc_place_info {
  uint32_t size;
  const char* name; /* As in test data: "n", "config->mode", "data[2]", "::total". */
  const sc_type_info* type;
  uint32_t bit_width; /* 0 unless it is a bit-field. */
} sc_place_info;

/* One of the user's functions, as it is written. */
typedef struct sc_function_info {
  uint32_t size;
  uint32_t line; /* The first of `text`. */
  const char* name;
  const char* file;
  const char* text;
} sc_function_info;

/* One scalar of a test. The path is a C designator from the input: NULL or "", ".drive.trim",
 * "[2].next[0].key". Indexing a pointer gives it a block just long enough for the indices used.
 * The name may also be that of a place, with no path. */
typedef struct sc_value {
  const char* name;
  const char* path;
  const void* bits; /* Little-endian. */
  size_t size;      /* At most that of the scalar; the rest is zero. */
} sc_value;

enum { SC_GRADE_DEFECT = 1, SC_GRADE_PRECONDITION, SC_GRADE_RESOURCE };

typedef struct sc_finding_info {
  uint32_t size;
  uint32_t grade; /* SC_GRADE_*. Only a precondition is worth another try. */
  const char* kind;
  const char* file;
  uint32_t line;
  uint64_t tag; /* That of your offer which ran into it; 0 if this is not an answer to one. */
} sc_finding_info;

enum {
  SC_BUILD_NATIVE_EXECUTABLE, /* Under ASan and UBSan, with the runtime of native.h. */
  SC_BUILD_EXECUTABLE,
  SC_BUILD_BITCODE, /* One file for each source, then the harness, then `sources`. */
  SC_BUILD_SOURCE   /* The same files as C, each starting with the header. */
};

typedef struct sc_build {
  uint32_t size;
  uint32_t product;     /* SC_BUILD_* */
  const char* header;   /* C text that precedes each labelled source and the harness, or NULL. */
  bool without_harness; /* For an analyzer that builds inputs itself. */
  sc_strings sources;   /* Your own C, as text. */
  sc_strings compile_flags;
  sc_strings link_flags; /* Objects and archives too. */
  const char* compiler;  /* NULL: the unit's Clang. */
} sc_build;

typedef struct sc_command {
  uint32_t size;
  sc_strings arguments;   /* The first is the program, looked up in PATH. */
  const char* directory;  /* NULL: the scratch folder. */
  sc_strings environment; /* "NAME=value", over the worker's. */
  int channel;            /* If positive, becomes the child's descriptor 3. */
  int output;             /* If positive, becomes its standard output and error. */
  uint32_t memory_mb;     /* 0: no limit but the analyzer's own. */
  /* Required for code under test: it may write only under `directory`, and cannot signal others
   * or use the network. */
  bool contained;
  bool guards_signals; /* A contained program that forks, and stops signals in each fork itself. */
} sc_command;

typedef struct sc_child sc_child;

typedef struct sc_exit {
  int status; /* Meaningful if `signal` is 0. */
  int signal;
  bool out_of_memory;
} sc_exit;

/* What the host offers during run(). Any thread may call any function at any time until run()
 * returns, but not from a signal handler, and calls on one child must not overlap. */
typedef struct sc_host sc_host;
struct sc_host {
  uint32_t size;
  uint32_t abi_version;
  void* data; /* The host's own. */
  /* An optional table of functions, valid throughout; NULL if the host has none of that name. */
  const void* (*extension)(const sc_host*, const char* name);

  /* The job. All of this is valid throughout. */
  sc_bytes unit; /* A serialized seacoral.pb.Unit. */
  const char* entrypoint;
  const char* scratch_folder; /* Empty, yours, and the worker's current folder. */
  const char* plugin_folder;  /* Where the plugin's file is. */
  uint64_t seed;              /* For random choices. */
  uint32_t label_count;
  uint32_t input_count;
  const sc_label_info* (*label)(const sc_host*, uint32_t id);    /* From 1; NULL if none. */
  const sc_input_info* (*input)(const sc_host*, uint32_t index); /* From 0; NULL if none. */
  const char* (*option)(const sc_host*, const char* name);       /* NULL if not declared. */

  /* Time and news. News is a seed, a decided label, a finding, or the request to stop. */
  int news_descriptor; /* Readable while there is news that wait_news has not taken. Only poll. */
  int stop_descriptor; /* Readable once should_stop is true. Only poll. */
  bool (*wait_news)(const sc_host*, double seconds); /* False if none came. At once after a stop. */
  bool (*should_stop)(const sc_host*); /* Cheap. Once it is true, return or be killed. */
  double (*seconds_left)(const sc_host*);
  /* Cheap. Not covered, proved, or met by another analyzer's test that awaits its replay. */
  bool (*is_open)(const sc_host*, uint32_t label);
  /* With SC_TAKES_SEEDS: stored tests, then the other analyzers' new ones, as serialized inputs
   * (for C, a seacoral.pb.CInputs). False if none is waiting. */
  bool (*next_seed)(const sc_host*, sc_bytes* inputs);
  /* Whether more may come, because another analyzer that makes tests is at work. A change is news.
   */
  bool (*expects_seeds)(const sc_host*);
  /* Each known finding, again when its grade worsens, and again for each offer of yours with a
   * non-zero tag that runs into it. NULL if none is waiting. */
  const sc_finding_info* (*next_finding)(const sc_host*);

  /* Results. An offer is only a candidate, which the host replays. Offers wait while the host is
   * behind. `tag` is any number of yours. */
  void (*ready)(const sc_host*); /* Set-up is over and the search has begun. */
  void (*offer_test)(const sc_host*, sc_bytes inputs, uint64_t tag);
  sc_error (*offer_flat)(const sc_host*, sc_bytes flat, uint64_t tag);
  /* What the values leave out is zero or NULL. */
  sc_error (*offer_values)(const sc_host*, const sc_value* values, size_t count, uint64_t tag);
  /* Needs SC_PROVES. `assumptions` are those beyond the unit's own. */
  void (*offer_proof)(const sc_host*, uint32_t label, sc_strings assumptions);
  /* Why a label stays open, in words that a person can act on. Label 0 stands for all that have no
   * reason of their own. The last word counts. */
  void (*explain)(const sc_host*, uint32_t label, const char* reason);
  void (*log)(const sc_host*, int level, const char* text);

  /* Services. The flat form of a test is the bytes that the harness draws, in order. */
  sc_error (*to_flat)(const sc_host*, sc_bytes inputs, sc_bytes* flat);
  sc_error (*from_flat)(const sc_host*, sc_bytes flat, sc_bytes* inputs);
  /* The files stay in the host's cache: do not change them. Gives up when asked to stop. */
  sc_error (*compile)(const sc_host*, const sc_build*, sc_strings* files);
  /* Neither a child nor its descendants outlive the worker. */
  sc_error (*start_child)(const sc_host*, const sc_command*, sc_child** child);
  int (*child_descriptor)(const sc_host*, sc_child*); /* Readable once it has ended. Only poll. */
  bool (*wait_child)(const sc_host*, sc_child*, double seconds, sc_exit*); /* False: running. */
  void (*end_child)(const sc_host*, sc_child*); /* Kills it if need be, and frees the handle. */

  /* More of the job. From 0; NULL if none. The places are those nearest to the inputs: 1,024 at
   * most, behind up to two pointers, in the first four elements of an array. */
  const sc_place_info* (*place)(const sc_host*, uint32_t index);
  /* The entry point, then the functions that it reaches. */
  const sc_function_info* (*function)(const sc_host*, uint32_t index);
  const char* include_folder; /* Has the headers that generated code includes. */

  /* A test as lines of test data, such as "config->mode = FAST", "name = \"ab\"" or "next = NULL".
   * What they leave out is zero, and the blocks on the way to a value are made. */
  sc_error (*offer_text)(const sc_host*, sc_strings lines, uint64_t tag);
  sc_error (*to_text)(const sc_host*, sc_bytes inputs, sc_strings* lines);
};

enum {
  SC_MAKES_TESTS = 1 << 0,
  SC_PROVES = 1 << 1,
  SC_TAKES_SEEDS = 1 << 2,
  SC_CAN_PAUSE = 1 << 3,    /* The host may suspend its processes and let them go on later. */
  SC_IS_COSTLY = 1 << 4,    /* Unless the user names it, it starts only when the others stall. */
  SC_ONLY_IF_NAMED = 1 << 5 /* Unless the user names it, it does not run. */
};

enum { SC_OPTION_BOOL, SC_OPTION_INTEGER, SC_OPTION_NUMBER, SC_OPTION_TEXT, SC_OPTION_LIST };

/* The key PLUGIN.NAME. Values are checked text: "true" or "false", a decimal number, or items with
 * commas between. The host itself enforces one named "timeout": seconds, with 0 for no limit. */
typedef struct sc_option {
  const char* name;
  uint32_t type; /* SC_OPTION_* */
  const char* default_value;
  const char* help; /* Empty: the key is accepted with a notice, and never reaches the plugin. */
} sc_option;

enum {
  SC_FINISHED,  /* It was asked to stop, or has spent its own budget. */
  SC_EXHAUSTED, /* It has tried every path of the unit within its bounds, for faults too. */
  SC_FAILED
};

/* The host calls these on the worker's main thread, one at a time. Each worker runs one unit. */
typedef struct sc_plugin {
  uint32_t size;
  uint32_t abi_version;
  const char* name; /* Lower-case letters, digits, '-' and '_'. */
  const char* version;
  const char* summary;
  uint32_t capabilities;
  sc_strings languages; /* Empty: "c". */
  const sc_option* options;
  size_t option_count;
  /* Optional. Why it cannot run on this machine and how to mend that, or NULL. Be quick. */
  sc_error (*check)(void);
  /* Returns SC_FINISHED, SC_EXHAUSTED, or SC_FAILED with text in *failure that outlives the call.
   */
  int (*run)(const sc_host* host, sc_error* failure);
  const void* (*extension)(const char* name); /* Optional; as the host's. */
  /* Optional. After a good check: the outside program that it found, with its version. */
  const char* (*program)(void);
  /* Optional, for the `select` strategy: "fuzzing", "numeric-search", "symbolic-execution",
   * "model-checking" or "static-proof". */
  const char* technique;
  /* Optional. The features of a unit that it does best on, such as "float", or "!loop" for the lack
   * of one. They set its place and its first turn, and never keep it out. */
  sc_strings strengths;
  /* Optional, to supply the first of `languages`: how the names of its files end, such as ".pl",
   * and the command of a program that answers as language.proto says. */
  sc_strings file_endings;
  sc_strings (*language_server)(const char* plugin_folder);
  /* Optional. The name of an option: the plugin is off for as long as that is empty. */
  const char* needed_option;
} sc_plugin;

/* The one symbol. What it returns must stay valid, and it must do no slow work. */
__attribute__((visibility("default"))) const sc_plugin* seacoral_plugin(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif /* SEACORAL_PLUGIN_ABI_H_ */

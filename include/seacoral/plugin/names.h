/* The names in the generated code that harness.h and hooks.h do not declare. They are part of the
 * plugin ABI, for an analyzer that reads the labelled sources or the harness. The unit itself gives
 * the full name of each Callee.caller and Global.accessor. */
#ifndef SEACORAL_PLUGIN_NAMES_H_
#define SEACORAL_PLUGIN_NAMES_H_

/* In the labelled sources. After each prefix comes the CSource.id, and then for the functions an
 * underscore and the user's name. */
#define SC_LABEL_TABLE_PREFIX "sc_labels_"        /* The label of each site. */
#define SC_CALLER_PREFIX "sc_call_"               /* Calls a function. */
#define SC_GLOBAL_ACCESSOR_PREFIX "sc_global_"    /* Gives the address of a global. */
#define SC_FUNCTION_ACCESSOR_PREFIX "sc_address_" /* Gives that of a function. */

/* In the harness: `void NAME(unsigned char *to, unsigned depth)` draws a value of the type whose
 * index follows. */
#define SC_FILLER_PREFIX "sc_fill_"

/* In CUnit.surroundings, where the name of each function starts with the first of these. */
#define SC_SURROUNDINGS_PREFIX "sc_own_"
#define SC_OWN_GLOBAL_ACCESSOR_PREFIX "sc_own_global_"
#define SC_STUB_ACCESSOR_PREFIX "sc_own_address_"
#define SC_SET_UP_FUNCTION "sc_own_set_up" /* A caller, for `init` and the earlier calls. */
#define SC_STUB_TURNS_VARIABLE "sc_turns"  /* A stub's static count of its calls. */

/* In the inputs of an earlier call: how often it is made again, and the calls that follow it. */
#define SC_REPEATS_MEMBER "sc_again"
#define SC_LATER_CALLS_MEMBER "sc_then"

#endif /* SEACORAL_PLUGIN_NAMES_H_ */

/* What the fuzzer adds to the header that a unit is compiled with. */
#ifndef SEACORAL_PLUGINS_LIBFUZZER_TARGET_FEEDBACK_HOOKS_H_
#define SEACORAL_PLUGINS_LIBFUZZER_TARGET_FEEDBACK_HOOKS_H_

/* libFuzzer takes each count in this section as a feature: two for each label, for clean runs and
 * for others, then a pool to reward runs that come closer to a label. */
/* libFuzzer clears and scans every counter in each run, so a small unit gets few. */
#define SC_FUZZ_REWARDS(labels) ((labels) < 60 ? 64 + 16 * (labels) : 1024)
#define SC_DEFINITIONS(labels)                                                      \
  __attribute__((section("__libfuzzer_extra_counters"), aligned(64))) unsigned char \
      sc_fuzz_counters[(2 * ((labels) + 1) + SC_FUZZ_REWARDS(labels) + 63) / 64 * 64];

enum sc_fuzz_relation { SC_FUZZ_eq, SC_FUZZ_ne, SC_FUZZ_lt, SC_FUZZ_le, SC_FUZZ_gt, SC_FUZZ_ge };

#define SC_FUZZ_OPERANDS(X) \
  X(int, int)               \
  X(uint, unsigned)         \
  X(long, long long) X(ulong, unsigned long long) X(float, float) X(double, double)
#define SC_FUZZ_DECLARE(kind, type)                     \
  type sc_fuzz_left_##kind(unsigned label, type value); \
  type sc_fuzz_right_##kind(unsigned label, enum sc_fuzz_relation relation, type value);
SC_FUZZ_OPERANDS(SC_FUZZ_DECLARE)

#define SC_LEFT(site, kind) sc_fuzz_left_##kind(SC_LABEL(site),
#define SC_RIGHT(site, kind, relation) sc_fuzz_right_##kind(SC_LABEL(site), SC_FUZZ_##relation,
#define SC_OPERAND_END )

#endif /* SEACORAL_PLUGINS_LIBFUZZER_TARGET_FEEDBACK_HOOKS_H_ */

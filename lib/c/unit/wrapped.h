/* The sanitizer entry points that the runtime takes over, by the linker's --wrap. The real ones
 * print a report under a lock, once per place, which no process can carry on from cheaply. */
#ifndef SEACORAL_LIB_C_UNIT_WRAPPED_H_
#define SEACORAL_LIB_C_UNIT_WRAPPED_H_

/* clang-format off */
#define SC_ASAN_ACCESSES(X) \
  X(load1, 1) X(load2, 2) X(load4, 4) X(load8, 8) X(load16, 16) X(load_n, size) \
  X(store1, 1) X(store2, 2) X(store4, 4) X(store8, 8) X(store16, 16) X(store_n, size)

/* Those whose finding needs no look at the operands. */
#define SC_UBSAN_CHECKS(X) \
  X(add_overflow, "signed-integer-overflow") \
  X(sub_overflow, "signed-integer-overflow") \
  X(mul_overflow, "signed-integer-overflow") \
  X(negate_overflow, "signed-integer-overflow") \
  X(shift_out_of_bounds, "invalid-shift") \
  X(out_of_bounds, "index-out-of-bounds") \
  X(float_cast_overflow, "float-cast-overflow") \
  X(load_invalid_value, "invalid-bool-load") \
  X(vla_bound_not_positive, "non-positive-vla-index") \
  X(invalid_builtin, "invalid-builtin-use") \
  X(function_type_mismatch, "function-type-mismatch") \
  X(nonnull_return_v1, "invalid-null-return") \
  X(alignment_assumption, "alignment-assumption")

#define SC_OTHER_WRAPPED(X) \
  X(__asan_memcpy) X(__asan_memmove) X(__asan_memset) \
  X(__ubsan_handle_divrem_overflow) X(__ubsan_handle_type_mismatch_v1) \
  X(__ubsan_handle_pointer_overflow) X(__ubsan_handle_builtin_unreachable)
/* clang-format on */

#endif /* SEACORAL_LIB_C_UNIT_WRAPPED_H_ */

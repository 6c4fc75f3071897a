#ifndef SEACORAL_LIB_C_UNIT_SIGN_CHECK_H_
#define SEACORAL_LIB_C_UNIT_SIGN_CHECK_H_

#include "seacoral/c_unit.pb.h"

namespace seacoral {

// A check of which only the sign is fixed has `sign(LVALUE)` for its place, and -1 or 1 for its
// value.
inline constexpr char kSignOpening[] = "sign(";

inline bool IsSign(const pb::COutcome::Place& place) {
  return place.before().starts_with(kSignOpening);
}

inline void TakeSign(pb::COutcome::Place* place) {
  place->mutable_before()->insert(0, kSignOpening);
  place->mutable_after()->push_back(')');
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_SIGN_CHECK_H_

#include "seacoral/kit/flags.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "seacoral/model/unit_code.h"

namespace seacoral::plugin {
namespace {

// The last of a flag and its opposite counts.
bool AnySourceHas(const UnitCode& unit, std::string_view wanted, std::string_view opposite) {
  return std::ranges::any_of(unit.sources, [&](const CSource& source) {
    bool has = false;
    for (const std::string& flag : source.labelled_flags) {
      if (flag == wanted || flag == opposite) has = flag == wanted;
    }
    return has;
  });
}

}  // namespace

bool ArithmeticMayWrap(const UnitCode& unit) {
  return AnySourceHas(unit, "-fwrapv", "-fno-wrapv") ||
         AnySourceHas(unit, "-fno-strict-overflow", "-fstrict-overflow");
}

bool NullMayBeValid(const UnitCode& unit) {
  return AnySourceHas(unit, "-fno-delete-null-pointer-checks", "-fdelete-null-pointer-checks");
}

}  // namespace seacoral::plugin

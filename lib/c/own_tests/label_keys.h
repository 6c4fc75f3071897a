#ifndef SEACORAL_LIB_C_OWN_TESTS_LABEL_KEYS_H_
#define SEACORAL_LIB_C_OWN_TESTS_LABEL_KEYS_H_

#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// Names labels by where and what they are, which is the same in every file and unit that has them.
class LabelKeys {
 public:
  // Labels come in their order, since a macro can make several that are alike.
  std::string Next(const pb::Label& label) {
    const std::string key =
        absl::StrCat(label.file(), ":", label.line(), ":", label.column(), ":", label.function(),
                     ":", label.criterion(), label.is_goal() ? "?" : ":", label.predicate());
    return absl::StrCat(repeats_[key]++, " ", key);
  }

 private:
  std::map<std::string, int> repeats_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_OWN_TESTS_LABEL_KEYS_H_

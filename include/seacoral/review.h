#ifndef SEACORAL_REVIEW_H_
#define SEACORAL_REVIEW_H_

#include <string>

namespace seacoral {

// What a person wrote in the review file, to accept a finding or to justify a label.
struct Review {
  std::string reason;
  std::string author;
  std::string date;      // YYYY-MM-DD. Empty if the entry has none.
  std::string approver;  // Empty until someone approves it.

  // Such as "Ann: Never 0 (2026-03-01, approved by Bo)".
  std::string ToString() const {
    const std::string approval = approver.empty() ? "" : "approved by " + approver;
    const std::string more = date + (date.empty() || approval.empty() ? "" : ", ") + approval;
    return author + ": " + reason + (more.empty() ? "" : " (" + more + ")");
  }
};

}  // namespace seacoral

#endif  // SEACORAL_REVIEW_H_

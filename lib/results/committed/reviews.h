#ifndef SEACORAL_LIB_RESULTS_COMMITTED_REVIEWS_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_REVIEWS_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/results/committed/table_file.h"
#include "lib/results/overall/source_index.h"
#include "seacoral/report.h"

namespace seacoral {

// The review file, in which people accept findings and justify labels.
class Reviews {
 public:
  // The index must outlive it. A missing file has no entries.
  static absl::StatusOr<Reviews> Read(const std::filesystem::path& file, SourceIndex& index);

  // For a report with fingerprints: has the entries of functions that have moved follow them.
  // `moves` has the old stem of each. Nothing is written.
  void Follow(const std::map<OldNames::Function, std::string>& moves, const Report& report);
  absl::Status SaveIfChanged() const;

  // For a report with fingerprints and overall verdicts: adds acceptances and justifications,
  // counts the latter in the totals, and lists the stale entries. `left_out` are the stems of
  // functions that may have moved, in a part of the project that the report is not of.
  void ApplyTo(Report& report, const std::vector<std::string>& left_out) const;

  // As Campaign::AddReview.
  absl::StatusOr<std::string> Add(const Report& report, const std::string& subject,
                                  const Review& review);

 private:
  Reviews(std::filesystem::path path, TableFile file, SourceIndex& index)
      : path_(std::move(path)), file_(std::move(file)), first_text_(file_.Text()), index_(&index) {}

  std::string CodeOf(const std::string& file, const std::string& function,
                     const OldNames& old = {}) const;
  void Rekey(const std::string& from, const std::string& to, const std::string& what);
  bool IsInScope(const TableFile::Table& entry, const Report& report) const;

  std::filesystem::path path_;
  TableFile file_;
  std::string first_text_;
  SourceIndex* index_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_REVIEWS_H_

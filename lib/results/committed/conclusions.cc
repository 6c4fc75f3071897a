#include "lib/results/committed/conclusions.h"

#include <algorithm>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/text_format.h"
#include "lib/results/committed/table_file.h"
#include "lib/support/files.h"
#include "lib/support/message_text.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

constexpr size_t kCodeLength = 20;

bool IsConclusion(const pb::Record& record) {
  return record.has_proof() || record.has_failure() || record.has_reason() || record.has_search() ||
         record.has_refutation() || record.has_mutant_proof();
}

// Collects the parser's errors, which protobuf would otherwise print.
struct Complaints : google::protobuf::io::ErrorCollector {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  void RecordError(int /*line*/, int /*column*/, absl::string_view message) override {
#else
  void AddError(int /*line*/, int /*column*/, const std::string& message) override {
#endif
    if (first.empty()) first = message;
  }
  std::string first;
};

}  // namespace

absl::StatusOr<std::vector<pb::Record>> ReadConclusions(const std::filesystem::path& file,
                                                        const std::string& shown,
                                                        const std::string& code) {
  std::vector<pb::Record> records;
  if (std::error_code error; !std::filesystem::exists(file, error)) return records;
  SC_ASSIGN_OR_RETURN(const std::string text, ReadFile(file));
  SC_RETURN_IF_ERROR(CheckNoConflict(text, shown));
  uint32_t number = 0;
  for (absl::string_view line : absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"), '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line[0] == '#') continue;
    const absl::string_view about = line.substr(0, line.find(' '));
    Complaints complaints;
    google::protobuf::TextFormat::Parser parser;
    parser.RecordErrorsTo(&complaints);
    pb::Record record;
    if (!parser.ParseFromString(std::string(line.substr(about.size())), &record) ||
        !IsConclusion(record)) {
      return absl::DataLossError(absl::StrCat(
          shown, ":", number, ": malformed; delete the line, and the next run searches again. ",
          complaints.first));
    }
    if (about == code.substr(0, kCodeLength) || record.has_refutation())
      records.push_back(std::move(record));
  }
  return records;
}

std::vector<pb::Record> ConclusionsIn(const History& history) {
  std::vector<pb::Record> records;
  std::ranges::copy_if(history.records, std::back_inserter(records), IsConclusion);
  return records;
}

std::string WriteConclusions(const std::vector<pb::Record>& records, const std::string& code) {
  std::string text =
      "# What SeaCoral's last search concluded. Each line holds for the code with its digest.\n";
  for (const pb::Record& record : records) {
    absl::StrAppend(&text, code.substr(0, kCodeLength), " ", MessageText(record), "\n");
  }
  return text;
}

}  // namespace seacoral

#include "lib/results/committed/reviews.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <system_error>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "lib/engine/language/stems.h"
#include "lib/results/overall/causes.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;

constexpr char kFinding[] = "finding-";
constexpr char kLabel[] = "label-";
constexpr size_t kCodeDigits = 12;
constexpr char kReviewsPreamble[] =
    "# Findings that are accepted, and labels that need no test. `seacoral review` adds entries;\n"
    "# edit or remove them by hand.\n";

Review ReviewOf(const TableFile::Table& entry) {
  return {entry.Get("reason"), entry.Get("author"), entry.Get("date"), entry.Get("approver")};
}

std::string WhatOf(const Label& label) { return StrCat(label.criterion, ": ", label.predicate); }

bool IsAbout(const TableFile::Table& entry, const std::string& stem) {
  return IsStemOfFile(stem, entry.Get("file")) &&
         FunctionOfStem(StemOf("", entry.Get("function"))) == FunctionOfStem(stem);
}

// What an entry could be about.
struct Subject {
  std::string file;
  uint32_t line = 0;
  std::string function;
  std::string what;
  std::vector<Finding> also;
};

// The findings and unknown labels that a fingerprint or FILE:LINE names, by their entries' names.
std::map<std::string, Subject> SubjectsNamed(const Report& report, const std::string& name) {
  std::map<std::string, Subject> subjects;
  const auto is_named = [&](const auto& item) {
    const std::string place = StrCat("/", item.file, ":", item.line);
    return item.fingerprint == name || place.ends_with("/" + name);
  };
  for (const UnitReport& unit : report.units) {
    for (const Finding& finding : unit.findings) {
      const std::vector<const Finding*> places = PlacesOf(finding);
      if (std::ranges::none_of(places, [&](const Finding* place) { return is_named(*place); }))
        continue;
      subjects[kFinding + finding.fingerprint] = {finding.file, finding.line, FunctionOf(finding),
                                                  finding.kind, finding.also};
    }
    for (size_t i = 0; i < unit.labels.size(); ++i) {
      const Label& label = unit.labels[i];
      if (!is_named(label) || unit.verdicts[i].overall != Verdict::Kind::kUnknown) continue;
      subjects[kLabel + label.fingerprint] = {label.file, label.line, label.function,
                                              WhatOf(label)};
    }
  }
  return subjects;
}

}  // namespace

absl::StatusOr<Reviews> Reviews::Read(const std::filesystem::path& file, SourceIndex& index) {
  SC_ASSIGN_OR_RETURN(TableFile read,
                      TableFile::Read(file, DisplayPath(file, index.project_dir())));
  for (const auto& [name, entry] : read.tables) {
    if (!name.starts_with(kFinding) && !name.starts_with(kLabel)) {
      return absl::DataLossError(entry.place() +
                                 ": expected [finding-FINGERPRINT] or [label-FINGERPRINT]");
    }
    std::vector<std::string> needed = {"reason", "author"};
    if (name.starts_with(kLabel)) needed.emplace_back("code");
    SC_RETURN_IF_ERROR(entry.Check(needed, {"file", "function", "what", "date", "approver"}));
  }
  return Reviews(file, std::move(read), index);
}

std::string Reviews::CodeOf(const std::string& file, const std::string& function,
                            const OldNames& old) const {
  return index_->DigestOf(file, function, old).substr(0, kCodeDigits);
}

void Reviews::Rekey(const std::string& from, const std::string& to, const std::string& what) {
  if (!file_.tables.contains(from) || file_.tables.contains(to)) return;
  file_.Rename(from, to);
  file_.Open(to).Set("what", what);
}

void Reviews::Follow(const std::map<OldNames::Function, std::string>& moves, const Report& report) {
  if (moves.empty() || file_.tables.empty()) return;
  OldNames old;
  for (const auto& [now, stem] : moves) {
    const auto& [file, function] = now;
    if (const std::string name = FunctionOfStem(stem);
        name != FunctionOfStem(StemOf(file, function))) {
      old.functions[function] = name;
    }
    for (auto& [name, entry] : file_.tables) {
      if (!IsAbout(entry, stem)) continue;
      old.files[now] = entry.Get("file");
      entry.Set("file", file);
      entry.Set("function", function);
    }
  }
  Report before = report;
  index_->Fingerprint(before, old);
  for (size_t u = 0; u < report.units.size(); ++u) {
    for (size_t i = 0; i < report.units[u].labels.size(); ++i) {
      const Label& label = report.units[u].labels[i];
      Rekey(kLabel + before.units[u].labels[i].fingerprint, kLabel + label.fingerprint,
            WhatOf(label));
    }
    for (size_t i = 0; i < report.units[u].findings.size(); ++i) {
      const Finding& finding = report.units[u].findings[i];
      Rekey(kFinding + before.units[u].findings[i].fingerprint, kFinding + finding.fingerprint,
            finding.kind);
    }
  }
  for (auto& [name, entry] : file_.tables) {
    const std::string file = entry.Get("file");
    const std::string function = entry.Get("function");
    if (entry.Get("code") == CodeOf(file, function, old)) entry.Set("code", CodeOf(file, function));
  }
}

absl::Status Reviews::SaveIfChanged() const {
  const std::string text = file_.Text();
  return text == first_text_ ? absl::OkStatus() : WriteFile(path_, text);
}

// A run on part of the project says nothing of the entries for the rest.
bool Reviews::IsInScope(const TableFile::Table& entry, const Report& report) const {
  const std::string file = entry.Get("file");
  const std::string function = entry.Get("function");
  if (index_->Find(file, function) != nullptr) {
    return std::ranges::any_of(report.units, [&](const UnitReport& unit) {
      return unit.failure.empty() && unit.file == file &&
             (unit.entrypoint == function || unit.entrypoint.ends_with(":" + function));
    });
  }
  std::error_code error;
  return file.empty() || !std::filesystem::exists(index_->project_dir() / file, error) ||
         std::ranges::count(report.provenance.sources, file, &Provenance::Source::file) > 0;
}

void Reviews::ApplyTo(Report& report, const std::vector<std::string>& left_out) const {
  if (file_.tables.empty()) return;
  // Of each entry whose subject is there; empty if it holds.
  std::map<std::string, std::string> troubles;
  std::map<std::tuple<std::string, std::string, std::string>, std::set<std::string>> justified;
  for (UnitReport& unit : report.units) {
    for (Finding& finding : unit.findings) {
      const auto entry = file_.tables.find(kFinding + finding.fingerprint);
      if (entry == file_.tables.end()) continue;
      finding.acceptance = ReviewOf(entry->second);
      troubles[entry->first];
    }
    for (size_t i = 0; i < unit.labels.size(); ++i) {
      const Label& label = unit.labels[i];
      Verdict& verdict = unit.verdicts[i];
      const auto entry = file_.tables.find(kLabel + label.fingerprint);
      if (entry == file_.tables.end()) continue;
      std::string& trouble = troubles[entry->first];
      if (verdict.overall != Verdict::Kind::kUnknown) {
        trouble = verdict.overall == Verdict::Kind::kCovered ? "a test covers it now"
                                                             : "it is proved uncoverable now";
      } else if (entry->second.Get("code") != CodeOf(label.file, label.function)) {
        trouble = StrCat(Quoted(label.function), " has changed, so the label is unknown again");
      } else {
        verdict.justification = ReviewOf(entry->second);
        justified[{label.file, label.function, label.criterion}].insert(label.fingerprint);
      }
    }
  }
  for (Total& total : report.totals) {
    total.justified = justified[{total.file, total.function, total.criterion}].size();
  }
  for (const auto& [name, entry] : file_.tables) {
    const auto found = troubles.find(name);
    if (found != troubles.end() ? found->second.empty() : !IsInScope(entry, report)) continue;
    if (std::ranges::any_of(left_out, std::bind_front(IsAbout, std::cref(entry)))) continue;
    const char* gone =
        name.starts_with(kFinding) ? "there is no such finding now" : "there is no such label now";
    report.stale_reviews.push_back(
        {entry.place(), StrCat(entry.Get("what"), " in ", Quoted(entry.Get("function"))),
         found != troubles.end() ? found->second : gone});
  }
}

absl::StatusOr<std::string> Reviews::Add(const Report& report, const std::string& subject,
                                         const Review& review) {
  const auto is_blank = [](const std::string& text) {
    return absl::StripAsciiWhitespace(text).empty();
  };
  const bool only_approves = is_blank(review.reason) && !is_blank(review.approver);
  if (!only_approves && (is_blank(review.reason) || is_blank(review.author))) {
    return absl::InvalidArgumentError("a review needs a reason and an author");
  }
  const std::map<std::string, Subject> subjects = SubjectsNamed(report, subject);
  if (subjects.empty()) {
    return absl::NotFoundError(StrCat("the last report has no finding and no unknown label ",
                                      Quoted(subject), "; give a fingerprint, or FILE:LINE"));
  }
  if (subjects.size() > 1) {
    std::string text = StrCat("give one of the fingerprints at ", subject, ":");
    for (const auto& [name, one] : subjects)
      absl::StrAppend(&text, "\n  ", name.substr(name.find('-') + 1), "  ", one.what);
    return absl::InvalidArgumentError(text);
  }
  const auto& [name, chosen] = *subjects.begin();
  const std::string about = StrCat(chosen.what, " at ", chosen.file, ":", chosen.line);
  if (only_approves && !file_.tables.contains(name)) {
    return absl::NotFoundError(StrCat("there is no review of ", about, " to approve"));
  }
  if (file_.Text().empty()) file_.preamble = kReviewsPreamble;
  // Each place has an entry, since another run may see only some of them.
  std::map<std::string, std::string> entries = {{name, chosen.what}};
  for (const Finding& other : chosen.also) entries[kFinding + other.fingerprint] = other.kind;
  for (const auto& [own_name, what] : entries) {
    TableFile::Table& entry = file_.Open(own_name);
    if (!only_approves) {
      entry.Set("file", chosen.file);
      entry.Set("function", chosen.function);
      entry.Set("what", what);
      if (name.starts_with(kLabel)) entry.Set("code", CodeOf(chosen.file, chosen.function));
      entry.Set("reason", review.reason);
      entry.Set("author", review.author);
      entry.Set("date", review.date.empty()
                            ? absl::FormatTime("%F", absl::Now(), absl::LocalTimeZone())
                            : review.date);
    }
    // An approval holds only for the reason that was approved, so a new reason drops it.
    is_blank(review.approver) ? entry.Remove("approver") : entry.Set("approver", review.approver);
  }
  SC_RETURN_IF_ERROR(SaveIfChanged());
  return StrCat(DisplayPath(path_, index_->project_dir()),
                name.starts_with(kLabel) ? " justifies " : " accepts ", about,
                is_blank(review.approver) ? "" : ", approved by " + review.approver);
}

}  // namespace seacoral

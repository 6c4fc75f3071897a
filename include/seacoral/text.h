#ifndef SEACORAL_TEXT_H_
#define SEACORAL_TEXT_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "seacoral/campaign.h"

namespace seacoral {

// Results as text for a terminal, as the `seacoral` command prints them. They hold the user's own
// bytes, so pass them through Printable.

// What a run ends with. Scripts read its lines, which docs/command-line.md lists.
std::string Summary(const Report& report);

// Such as "pop: 3/4 covered, 2 tests, 0 findings".
std::string ProgressLine(const Progress& progress);
std::string ProgressLine(const UnitReport& finished);

// For Campaign::Labels: how many labels each unit has, and what was inferred of its inputs. Fails
// if a unit cannot be made.
absl::StatusOr<std::string> OutlineSummary(const Report& outline);

// Each line of source that has labels, with a mark under it for each. Labels name their files
// relative to `project`.
std::string LabelList(const Report& report, const std::filesystem::path& project);

// For the end of a seacoral.toml: what was inferred of each unit, as tables in comments.
std::string InferredTables(const Report& report);

// Writes as \xNN the bytes that are not UTF-8 or that a terminal would obey. Line ends and tabs
// stay.
std::string Printable(absl::string_view text);

// The text with its line ends escaped, so that it cannot pass for several lines of output.
std::string OneLine(absl::string_view text);

// As one word for a shell, relative to the current folder when inside it.
std::string ShellPath(const std::filesystem::path& path);

}  // namespace seacoral

#endif  // SEACORAL_TEXT_H_

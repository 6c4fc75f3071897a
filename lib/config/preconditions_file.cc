#include "lib/config/preconditions_file.h"

#include <algorithm>
#include <set>
#include <system_error>
#include <tuple>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/config/toml_file.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr char kTable[] = "precondition";
constexpr char kPreamble[] =
    "# What each function may take for granted. `seacoral assume` adds tables; review each one, "
    "since\n"
    "# tests and proofs rely on it, and edit or remove them by hand.\n";

bool Exists(const fs::path& file) {
  std::error_code error;
  return fs::exists(file, error) || error;
}

absl::StatusOr<Precondition> ToPrecondition(const Section& table) {
  Precondition precondition;
  for (const Entry& entry : table.entries) {
    if (entry.key == "function" && entry.form == Entry::Form::kString) {
      precondition.function = entry.items[0];
    } else if ((entry.key == "assume" || entry.key == "trust") &&
               entry.form == Entry::Form::kList) {
      (entry.key == "assume" ? precondition.assume : precondition.trust) = entry.items;
    } else {
      return absl::InvalidArgumentError(absl::StrCat(
          entry.place, Quoted(entry.key),
          ": expected `function' with a name, or `assume' or `trust' with a list of strings"));
    }
  }
  if (precondition.function.empty())
    return absl::InvalidArgumentError(table.place + "the table names no `function'");
  return precondition;
}

absl::StatusOr<std::vector<Precondition>> Read(const fs::path& file) {
  std::vector<Precondition> preconditions;
  if (!Exists(file)) return preconditions;
  SC_ASSIGN_OR_RETURN(const std::vector<Section> tables, ReadTomlTables(file, kTable));
  for (const Section& table : tables) {
    SC_ASSIGN_OR_RETURN(preconditions.emplace_back(), ToPrecondition(table));
  }
  return preconditions;
}

std::string TextOf(const Precondition& precondition) {
  std::string remark = ToUtf8(precondition.remark);
  std::ranges::replace_if(remark, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return absl::StrCat(
      "\n# ", remark, "\n[[", kTable, "]]\nfunction = ", TomlString(precondition.function),
      TomlList("assume", precondition.assume), TomlList("trust", precondition.trust), "\n");
}

}  // namespace

absl::Status LoadPreconditions(Settings& settings) {
  SC_ASSIGN_OR_RETURN(const std::vector<Precondition> all,
                      Read(settings.project.preconditions_file));
  for (const Precondition& one : all) {
    const auto add = [one](Settings& own) {
      std::ranges::copy(one.assume, std::back_inserter(own.project.assume));
      std::ranges::copy(one.trust, std::back_inserter(own.rte.trust));
    };
    settings.overrides.push_back(
        {one.function, settings.project.preconditions_file.string() + ": ", add});
  }
  return absl::OkStatus();
}

absl::StatusOr<size_t> AppendPreconditions(const fs::path& file,
                                           std::vector<Precondition> preconditions) {
  std::set<std::tuple<std::string, bool, std::string>> stated;
  const auto keep_new = [&](Precondition& one) {
    for (Settings::Names* list : {&one.assume, &one.trust}) {
      std::erase_if(*list, [&](const std::string& item) {
        return !stated.emplace(one.function, list == &one.trust, item).second;
      });
    }
  };
  SC_ASSIGN_OR_RETURN(std::vector<Precondition> known, Read(file));
  std::ranges::for_each(known, keep_new);
  const size_t before = stated.size();
  std::string added;
  for (Precondition& one : preconditions) {
    keep_new(one);
    if (!one.assume.empty() || !one.trust.empty()) added += TextOf(one);
  }
  if (added.empty()) return 0;
  std::string text = kPreamble;
  if (Exists(file)) {
    SC_ASSIGN_OR_RETURN(text, ReadFile(file));
  }
  if (absl::StrContains(text, "\r\n")) added = absl::StrReplaceAll(added, {{"\n", "\r\n"}});
  SC_RETURN_IF_ERROR(WriteFile(file, text + added));
  return stated.size() - before;
}

}  // namespace seacoral

#include "lib/c/unit/entry_points.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/callees.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

std::string FileOf(const Function& function, const Settings& settings) {
  return DisplayPath(function.place.file, settings.project_dir);
}

bool Matches(const std::string& pattern, const Function& function, const Settings& settings) {
  return MatchesFunction(pattern, FileOf(function, settings), function.name);
}

// A header's function is tested through the source of the same name, where that includes it.
Symbol HomeOf(const Linkage& linkage, Symbol function) {
  const std::vector<Symbol>& copies = linkage.CopiesOf(function);
  const auto twin = std::ranges::find(copies, linkage.function(function).place.file.stem(),
                                      [&](Symbol copy) { return linkage.file(copy).path.stem(); });
  return twin != copies.end() ? *twin : copies.front();
}

class Selector {
 public:
  Selector(const Linkage& linkage, const Settings& settings, std::vector<std::string>* warnings)
      : linkage_(linkage), settings_(settings), warnings_(*warnings) {
    for (const Symbol symbol : AllFunctions(linkage.program(), false)) {
      if (HomeOf(linkage, symbol) == symbol) all_.push_back(symbol);
    }
  }

  absl::StatusOr<std::vector<Symbol>> Run() {
    const Settings::Project& project = settings_.project;
    for (const std::string& pattern : project.exclude) Warn("project.exclude: ", pattern);
    for (const Settings::Override& own : settings_.overrides) {
      Warn(own.place + "function: ", own.pattern);
    }
    if (!project.entrypoint.empty()) {
      SC_ASSIGN_OR_RETURN(
          const Symbol one,
          FindOneFunction(linkage_, settings_, "project.entrypoint", project.entrypoint, false));
      return std::vector{HomeOf(linkage_, one)};
    }
    for (const std::string& pattern : project.selection) {
      if (IsUsed(pattern)) continue;
      return absl::NotFoundError("project.entrypoint: " + MatchesNothing(pattern));
    }
    std::vector<Symbol> chosen;
    std::ranges::copy_if(all_, std::back_inserter(chosen), [&](Symbol s) { return IsChosen(s); });
    if (!chosen.empty()) return chosen;
    return absl::NotFoundError(all_.empty() ? "the sources define no function"
                                            : "no function is left to test; see project.files, "
                                              "project.entrypoint and project.exclude");
  }

 private:
  bool IsUsed(const std::string& pattern) const {
    const auto in_file = [&](const auto& file) {
      return MatchesFile(pattern, DisplayPath(file.path, settings_.project_dir));
    };
    return std::ranges::any_of(linkage_.program().files, in_file) ||
           std::ranges::any_of(linkage_.program().unread, in_file) ||
           std::ranges::any_of(all_, [&](Symbol symbol) {
             return Matches(pattern, linkage_.function(symbol), settings_);
           });
  }

  std::string MatchesNothing(const std::string& pattern) const {
    std::set<std::string> names;
    for (const Symbol symbol : all_) {
      const Function& function = linkage_.function(symbol);
      names.insert(FunctionNamed(pattern).empty() ? FileOf(function, settings_) : function.name);
    }
    return absl::StrCat(Quoted(pattern), " matches no function",
                        DidYouMean(pattern, {names.begin(), names.end()}));
  }

  void Warn(const std::string& origin, const std::string& pattern) {
    if (checked_.insert(pattern).second && !IsUsed(pattern)) {
      warnings_.push_back(origin + MatchesNothing(pattern));
    }
  }

  bool IsChosen(Symbol symbol) const {
    const Function& function = linkage_.function(symbol);
    const Settings::Project& project = settings_.project;
    const auto matches = [&](const std::string& one) { return Matches(one, function, settings_); };
    const auto is_given = [&](Symbol copy) { return linkage_.file(copy).is_given; };
    const bool is_overridden =
        function.is_weak && linkage_.FindFunction(symbol.file, function.name) != symbol;
    return !is_overridden && !function.is_naked && !IsExcluded(function, settings_) &&
           std::ranges::any_of(linkage_.CopiesOf(symbol), is_given) &&
           (project.selection.empty() || std::ranges::any_of(project.selection, matches));
  }

  const Linkage& linkage_;
  const Settings& settings_;
  std::vector<std::string>& warnings_;
  std::vector<Symbol> all_;
  std::set<std::string> checked_;
};

}  // namespace

void ResolveFolderNames(const Program& program, Settings& settings) {
  const auto resolve = [&](std::string& pattern) {
    const auto is_inside = [&](const std::filesystem::path& file) {
      return MatchesFile(pattern + "/*", DisplayPath(file, settings.project_dir));
    };
    bool is_folder = std::ranges::any_of(program.unread, is_inside, &UnreadFile::path);
    for (const SourceFile& file : program.files) {
      is_folder |= std::ranges::any_of(file.user_files, is_inside);
      for (const Function& function : file.functions) {
        if (Matches(pattern, function, settings)) return;
      }
    }
    if (!is_folder || FunctionNamed(pattern) != pattern) return;
    if (settings.project.entrypoint == pattern) settings.project.entrypoint.clear();
    pattern += "/";
  };
  std::ranges::for_each(settings.project.exclude, resolve);
  std::ranges::for_each(settings.project.selection, resolve);
  std::ranges::for_each(settings.overrides, resolve, &Settings::Override::pattern);
}

absl::StatusOr<std::vector<Symbol>> FindEntryPoints(const Linkage& linkage,
                                                    const Settings& settings,
                                                    std::vector<std::string>* warnings) {
  return Selector(linkage, settings, warnings).Run();
}

std::string UnitName(const Linkage& linkage, const Settings& settings, Symbol function) {
  const Function& own = linkage.function(function);
  const bool is_shared = std::ranges::any_of(linkage.Named(own.name), [&](Symbol symbol) {
    const Function& other = linkage.function(symbol);
    return other.place != own.place && !linkage.file(symbol).is_fixture &&
           LinkPrecedence(other) >= LinkPrecedence(own);
  });
  return is_shared ? absl::StrCat(FileOf(own, settings), ":", own.name) : own.name;
}

bool IsExcluded(const Function& function, const Settings& settings) {
  return std::ranges::any_of(settings.project.exclude, [&](const std::string& pattern) {
    return Matches(pattern, function, settings);
  });
}

}  // namespace seacoral

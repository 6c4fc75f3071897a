#include "lib/c/program/ast/command_line.h"

#include <algorithm>
#include <array>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "clang/Basic/Version.h"
#include "lib/c/program/ast/target.h"
#include "lib/c/program/ast/vendor_commands.h"
#include "lib/c/program/flag_kinds.h"
#include "llvm/Option/ArgList.h"

#if CLANG_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
namespace clang_driver = clang;
#else
#include "clang/Driver/Options.h"
namespace clang_driver = clang::driver;
#endif

namespace seacoral {
namespace {

namespace fs = std::filesystem;
namespace options = clang_driver::options;
using Words = std::vector<std::string>;

constexpr char kLaunchers[] = "ccache sccache distcc icecc buildcache env *=*";
// Code asks whether gcc is at least some version, so the newest and the oldest show every answer.
constexpr std::array<GccVersion, 2> kGccVersions = {{{15, 2}, {4, 9}}};
constexpr char kSetsLanguage[] = "-f* -m* -ansi -trigraphs -undef";
// Harmless but for the macros that they define.
constexpr char kSetsMacros[] = "-O[0-3sgz] -O -f*pi[ce] -f*PI[CE] -f*stack-protector*";

void Append(Words& words, const auto& more) { words.insert(words.end(), more.begin(), more.end()); }

bool Exists(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

// The flags, with those that were wrapped up for a later stage of the compiler set free.
Words Unwrapped(const Words& words) {
  Words flags;
  for (const std::string& word : words) {
    if (word.starts_with("-Wp,")) {
      Append(flags, Words(absl::StrSplit(word.substr(4), ',')));
    } else if (word == "-Ofast") {
      Append(flags, Words{"-O3", "-ffast-math"});
    } else if (word == "-fno-hosted") {
      flags.emplace_back("-ffreestanding");
    } else if (word != "-Xpreprocessor" && word != "-Xclang") {
      flags.push_back(word);
    }
  }
  return flags;
}

// Calls `visit` with each flag and its words. Clang's table knows which flags take a value.
template <typename Visit>
void ForEachArgument(const Words& flags, const Visit& visit) {
  std::vector<const char*> words;
  words.reserve(flags.size());
  for (const std::string& flag : flags) words.push_back(flag.c_str());
  unsigned missing_at = 0;
  unsigned missing = 0;
  const llvm::opt::InputArgList parsed = clang_driver::getDriverOptTable().ParseArgs(
      words, missing_at, missing, llvm::opt::Visibility(options::ClangOption));
  const std::vector<const llvm::opt::Arg*> arguments(parsed.begin(), parsed.end());
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i]->getOption().matches(options::OPT_INPUT)) continue;
    const size_t last = missing > 0 ? missing_at : flags.size();
    const size_t end = i + 1 < arguments.size() ? arguments[i + 1]->getIndex() : last;
    visit(*arguments[i], Words(&flags[arguments[i]->getIndex()], flags.data() + end));
  }
}

bool IsObeyed(const llvm::opt::Option& option, const std::string& word) {
  return !CannotBeHonoured(word) && !option.matches(options::OPT_UNKNOWN) &&
         !option.hasFlag(options::Unsupported) && !option.hasFlag(options::Ignored) &&
         !option.matches(options::OPT_clang_ignored_gcc_optimization_f_Group);
}

class FlagSorter {
 public:
  FlagSorter(const CompilerTarget& target, const AddedFlags& added)
      : target_(target),
        ignored_(absl::StrJoin(added.ignored, " ")),
        build_{.flags = target.implied_flags, .machine = target.machine} {}

  void SortCommand(const Words& flags, const fs::path& directory) {
    directory_ = directory;
    includes_header_ = std::ranges::count(flags, "-include") > 0;
    ForEachArgument(flags, [&](const llvm::opt::Arg& argument, const Words& words) {
      if (!SortPreprocessing(argument)) SortOther(argument, words[0]);
    });
  }

  // The user chose these for SeaCoral, so even the harmless ones stay.
  void SortAdded(const Words& flags) {
    ForEachArgument(flags, [&](const llvm::opt::Arg& argument, const Words& words) {
      const bool is_for_target =
          target_.machine.is_foreign() && MatchesAny("-m* --target* -target -E[BL]", words[0]);
      if (is_for_target || !IsObeyed(argument.getOption(), words[0])) {
        SortOther(argument, words[0]);
      } else {
        Append(build_.flags, words);
      }
    });
  }

  FileBuild Finish(const std::optional<VendorCommand>& vendor) && {
    if (vendor) AddView("your compiler", {"-D" + vendor->own_macro}).is_target = true;
    if (!target_.clang_flags.empty() && target_.machine.is_known) {
      AddView(target_.machine.name, target_.clang_flags).is_target = true;
    }
    if (!macro_flags_.empty()) Append(macro_flags_, target_.clang_flags);
    if (target_.is_gcc) {
      const Words& more = macro_flags_.empty() ? target_.clang_flags : macro_flags_;
      for (const GccVersion version : kGccVersions) AddView("gcc", more).gcc = version;
    } else if (!macro_flags_.empty()) {
      AddView("your build's flags", macro_flags_);
    }
    return std::move(build_);
  }

 private:
  FileBuild::View& AddView(const std::string& name, const Words& more) {
    FileBuild::View& view = build_.views.emplace_back(FileBuild::View{name, build_.ReadingFlags()});
    Append(view.flags, more);
    return view;
  }

  // Returns whether it names a folder, a header or a macro.
  bool SortPreprocessing(const llvm::opt::Arg& argument) {
    const std::string name = argument.getOption().getUnaliasedOption().getPrefixedName().str();
    const std::string value = argument.getNumValues() > 0 ? argument.getValue() : "";
    if (name == "-D" || name == "-U") {
      // The checked functions that it brings in would hide faults from the sanitizers.
      (value.starts_with("_FORTIFY_SOURCE") ? macro_flags_ : build_.flags).push_back(name + value);
    } else if (MatchesAny("-I -isystem -iquote -idirafter", name)) {
      KeepFolder(name, (directory_ / value).lexically_normal());
    } else if (name == "-include" || name == "-imacros") {
      KeepHeader(name, value);
    } else if (name == "-include-pch") {
      // A precompiled header is named after the header that it is made from.
      const fs::path header = fs::path(value).replace_extension();
      if (!Exists(directory_ / header)) return includes_header_;
      KeepHeader("-include", header);
    } else if (name == "-pthread") {
      build_.flags.emplace_back("-D_REENTRANT");
    } else {
      return false;
    }
    return true;
  }

  void KeepFolder(const std::string& flag, const fs::path& folder) {
    // Tests link with the host's C library, and so need its headers, or ours before the target's.
    if (target_.machine.is_foreign() && HasStandardHeaders(folder)) return;
    Append(build_.flags, flag == "-I" ? Words{flag + folder.string()} : Words{flag, folder});
  }

  void KeepHeader(const std::string& flag, const std::string& name) {
    const fs::path near = (directory_ / name).lexically_normal();
    const std::string header = Exists(near) ? near.string() : name;
    if (std::ranges::count(build_.flags, header) > 0) return;
    // Clang's driver would take the precompiled header, which fits only the flags that made it.
    Append(build_.flags, Exists(header + ".pch")
                             ? Words{"-Xpreprocessor", flag, "-Xpreprocessor", header}
                             : Words{flag, header});
  }

  void SortOther(const llvm::opt::Arg& argument, const std::string& word) {
    const llvm::opt::Option& option = argument.getOption();
    const Machine& machine = target_.machine;
    if (MatchesAny(kSetsMacros, word)) macro_flags_.push_back(word);
    if (word.starts_with("-O")) NoteOptimization(word);
    // What a foreign processor's flags change is in the facts about that machine.
    const bool is_for_target =
        machine.is_foreign() && word.starts_with("-m") && !word.ends_with("-bitfields");
    if (IsHarmless(word) || is_for_target || option.matches(options::OPT_u)) return;
    if (option.matches(options::OPT_std_EQ)) {
      const std::string standard = argument.getValue();
      if (!absl::StrContains(standard, "++")) build_.flags.push_back("-std=" + standard);
    } else if (!ignored_.empty() && MatchesAny(ignored_, word)) {
      build_.ignored.push_back(word);
    } else if (MatchesAny(kSetsLanguage, word) && IsObeyed(option, word)) {
      build_.flags.push_back(word);
    } else if (machine.is_known) {  // Otherwise nothing is proved or asserted anyway.
      build_.unhonoured.push_back(word);
    }
  }

  void NoteOptimization(const std::string& level) {
    Words& macros = build_.optimizer_macros = {};
    if (level != "-O0") macros.emplace_back("-D__OPTIMIZE__=1");
    if (level == "-Os" || level == "-Oz") macros.emplace_back("-D__OPTIMIZE_SIZE__=1");
  }

  const CompilerTarget& target_;
  const std::string ignored_;
  fs::path directory_;
  bool includes_header_ = false;
  FileBuild build_;
  Words macro_flags_;  // Left out of our builds, though they change predefined macros.
};

}  // namespace

FileBuild ReadCommandLine(const Words& command, const fs::path& directory,
                          const AddedFlags& added) {
  const auto compiler = std::ranges::find_if_not(command, [](const std::string& word) {
    return MatchesAny(kLaunchers, fs::path(word).filename());
  });
  CompilerCommand own = {.directory = directory};
  if (compiler != command.end())
    own = {*compiler, Unwrapped({compiler + 1, command.end()}), directory};
  const std::optional<VendorCommand> vendor = TranslateVendorCommand(own);
  if (vendor.has_value()) own = vendor->as_gcc;
  CompilerCommand all = own;
  Append(all.flags, added.flags);
  const CompilerTarget target = TargetOf(all, added.obstacle);

  FlagSorter sorter(target, added);
  sorter.SortCommand(own.flags, directory);
  sorter.SortAdded(added.flags);
  return std::move(sorter).Finish(vendor);
}

}  // namespace seacoral

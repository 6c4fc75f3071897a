#include "lib/c/own_tests/executable.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "lib/c/program/criteria/criterion.h"
#include "lib/c/unit/build.h"
#include "lib/c/unit/c_unit.h"
#include "lib/c/unit/labels.h"
#include "lib/c/unit/reach.h"
#include "lib/c/unit/sources.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrAppend;
using absl::SubstituteAndAppend;

constexpr char kBackendHeader[] =
#include "embedded/own_backend.h.inc"
    ;

constexpr char kTablesHeader[] =
#include "embedded/tables.h.inc"
    ;

// Where the test and a source both define a name, as with a mock or an included source.
constexpr char kFirstDefinitionWins[] = "-Wl,--allow-multiple-definition";

bool IsAmong(const fs::path& file, const Settings::Paths& files) {
  return std::ranges::any_of(files, [&](const fs::path& other) {
    std::error_code error;
    return file.filename() == other.filename() && fs::equivalent(file, other, error);
  });
}

std::vector<std::string> KeysOf(const SourceFile& file, uint32_t function,
                                const fs::path& project) {
  std::vector<std::string> keys;
  LabelKeys names;
  for (const Site& site : std::ranges::equal_range(file.sites, function, {}, &Site::function)) {
    keys.push_back(names.Next(LabelOf(file, site, project)));
  }
  return keys;
}

std::string DigestOf(const Function& function, const std::vector<std::string>& keys) {
  return Digest(absl::StrCat(function.place.file.string(), ":", function.name, "\n",
                             absl::StrJoin(keys, "\n")));
}

// The test, and the files that a linker would take for it from a library of the sources.
std::set<uint32_t> FilesToLink(const Linkage& linkage) {
  std::set<uint32_t> files = {0};
  for (std::vector<uint32_t> pending = {0}; !pending.empty();) {
    const uint32_t index = pending.back();
    pending.pop_back();
    const auto take = [&](std::optional<Symbol> found) {
      if (found.has_value() && files.insert(found->file).second) pending.push_back(found->file);
    };
    const auto follow = [&](const Uses& uses) {
      for (const std::string& name : uses.called) take(linkage.FindFunction(index, name));
      for (const std::string& name : uses.addressed) take(linkage.FindFunction(index, name));
      for (const std::string& name : uses.read) take(linkage.FindGlobal(index, name));
      for (const std::string& name : uses.written) take(linkage.FindGlobal(index, name));
    };
    for (const Function& function : linkage.file({index}).functions) follow(function.uses);
    for (const GlobalVariable& global : linkage.file({index}).globals) follow(global.uses);
  }
  return files;
}

// The hooks get their numbers from an extern constant, so that the file's text is the same for
// every test and is compiled only once.
std::string EntryHooks(const SourceFile& file) {
  std::string text = absl::Substitute("extern const unsigned sc_first_$0;\n", file.id);
  for (size_t i = 0; i < file.functions.size(); ++i) {
    const Function& function = file.functions[i];
    std::string copies;  // A `register` parameter has no address.
    std::string values;
    for (size_t p = 0; p < function.parameters.size(); ++p) {
      if (!CanName(function, p)) continue;
      SubstituteAndAppend(&copies, "__auto_type sc_copy_$0 = $1; ", p,
                          function.parameters[p].declared.name);
      SubstituteAndAppend(&values, "{&sc_copy_$0, sizeof sc_copy_$0}, ", p);
    }
    SubstituteAndAppend(&text,
                        "#define $0$1 { $2sc_own_enter(sc_first_$3 + $4, "
                        "(const struct sc_own_value[]){$5{0, 0}}); }\n",
                        kEntryHookPrefix, function.name, copies, file.id, i, values);
  }
  return text;
}

// Numbers the labels and the functions of one executable, and writes the C that says so.
class Tables {
 public:
  Tables(const Linkage& linkage, const std::vector<uint32_t>& files, const ProgramOptions& options,
         const std::set<std::string>& labelled, OwnExecutable& executable)
      : linkage_(linkage), options_(options), labelled_(labelled), executable_(executable) {
    executable_.labels.emplace_back();
    // List only the globals that the test reaches, since the linker must resolve all they refer to.
    std::vector<Symbol> roots;
    roots.reserve(linkage.file({0}).functions.size());
    for (uint32_t i = 0; i < linkage.file({0}).functions.size(); ++i) roots.push_back({0, i});
    globals_ = linkage.ReachFrom(roots).globals;
    std::erase_if(globals_,
                  [&](Symbol global) { return !std::ranges::binary_search(files, global.file); });
  }

  void AddFile(uint32_t index) {
    const SourceFile& file = linkage_.file({index});
    SubstituteAndAppend(&text_, "const unsigned sc_first_$0 = $1;\n", file.id,
                        executable_.functions.size());
    std::string numbers;
    for (uint32_t i = 0; i < file.functions.size(); ++i) {
      std::vector<std::string> keys = KeysOf(file, i, options_.project_dir);
      // The test's macros can make other code of what it includes.
      const bool counts = labelled_.contains(DigestOf(file.functions[i], keys));
      for (std::string& key : keys) {
        StrAppend(&numbers, counts ? executable_.labels.size() : 0, ", ");
        if (counts) executable_.labels.push_back(std::move(key));
      }
      AddFunction({index, i}, counts);
    }
    SubstituteAndAppend(&text_, "const unsigned sc_labels_$0[] = {$1 0};\n", file.id, numbers);
  }

  std::string Text(const UnitCode& code) const {
    std::string kinds;
    for (const std::string& kind : code.ignored_kinds)
      StrAppend(&kinds, CStringLiteral(kind), ", ");
    return absl::Substitute(
        "$0$1struct sc_own_function sc_own_functions[] = {\n$2};\n"
        "const unsigned sc_own_label_count = $3;\nconst char *const sc_ignored_kinds[] = {$4 0};\n",
        kTablesHeader, text_, functions_, executable_.labels.size(), kinds);
  }

 private:
  void AddFunction(Symbol symbol, bool counts) {
    const Function& function = linkage_.function(symbol);
    pb::Snapshot& snapshot = executable_.functions.emplace_back();
    if (!counts || (!options_.entrypoint.empty() && function.name != options_.entrypoint)) {
      functions_ += "{0},\n";
      return;
    }
    snapshot.set_function(function.name);
    snapshot.set_file(function.place.file);
    for (size_t p = 0; p < function.parameters.size(); ++p) {
      if (!CanName(function, p)) continue;
      pb::Snapshot::Block& block = *snapshot.add_blocks();
      block.set_name(function.parameters[p].declared.name);
      block.set_is_parameter(true);
    }
    std::string globals;
    for (const Symbol read : linkage_.ReachFrom({symbol}).read) {
      const GlobalVariable& global = linkage_.global(read);
      if (global.is_const || global.accessor.empty() || !globals_.contains(read)) continue;
      snapshot.add_blocks()->set_name(global.name);
      SubstituteAndAppend(&text_, "void *$0(void);\n", global.accessor);
      SubstituteAndAppend(&globals, "{$0, $1}, ", global.accessor,
                          linkage_.file(read).types[global.type].size);
    }
    SubstituteAndAppend(&functions_, "{(const struct sc_own_global[]){$0{0}}},\n", globals);
  }

  const Linkage& linkage_;
  const ProgramOptions& options_;
  const std::set<std::string>& labelled_;
  OwnExecutable& executable_;
  std::set<Symbol> globals_;
  std::string text_;
  std::string functions_;
};

}  // namespace

std::string LabelKeys::Next(const pb::Label& label) {
  const std::string key =
      absl::StrCat(label.file(), ":", label.line(), ":", label.column(), ":", label.function(), ":",
                   label.criterion(), label.is_goal() ? "?" : ":", label.predicate());
  return absl::StrCat(repeats_[key]++, " ", key);
}

absl::StatusOr<OwnTestBuilder> OwnTestBuilder::Read(const Settings& settings,
                                                    const UnitCode& unit) {
  OwnTestBuilder builder;
  ProgramOptions& options = builder.options_;
  options = {.files = settings.project.files,
             .fixtures = settings.fixtures.files,
             .criteria = settings.project.criteria,
             .entrypoint = FunctionNamed(settings.project.entrypoint),
             .project_dir = settings.project_dir,
             .keeps_going = true,
             .jobs = settings.run.jobs};
  options.criteria.emplace_back(kEntryHooks);
  SC_RETURN_IF_ERROR(ReadBuilds(settings, options).status());
  SC_ASSIGN_OR_RETURN(builder.program_, ReadProgram(options));
  std::vector<SourceFile>& files = builder.program_.files;
  // A pattern or a database can list the tests among the sources.
  std::erase_if(files,
                [&](const SourceFile& file) { return IsAmong(file.path, settings.custom_tests); });
  for (const SourceFile& file : files) {
    for (uint32_t i = 0; i < file.functions.size() && !file.is_fixture; ++i) {
      builder.labelled_.insert(DigestOf(file.functions[i], KeysOf(file, i, options.project_dir)));
    }
  }
  files.emplace(files.begin());

  builder.common_ = {.ignored_kinds = unit.ignored_kinds,
                     .clang = unit.clang,
                     .project_dir = unit.project_dir,
                     .link_flags = {kFirstDefinitionWins}};
  std::ranges::remove_copy(unit.link_flags, std::back_inserter(builder.common_.link_flags),
                           kFirstDefinitionWins);
  return builder;
}

absl::StatusOr<SourceFile> OwnTestBuilder::ReadTest(const fs::path& test) const {
  ProgramOptions options = options_;
  options.only = test;
  options.files.insert(options.files.begin(), test);
  options.fixtures.clear();
  options.keeps_going = false;
  // One that the database lacks most likely needs the include folders of the code that it tests.
  const auto is_test = [&](const auto& own) { return IsAmong(own.first, {test}); };
  if (std::ranges::none_of(options.own_builds, is_test) && program_.files.size() > 1) {
    const auto first = options.own_builds.find(program_.files[1].path);
    if (first != options.own_builds.end()) options.own_builds[test] = first->second;
  }
  SC_ASSIGN_OR_RETURN(Program program, ReadProgram(options));
  if (program.files.empty() ||
      std::ranges::count(program.files[0].functions, "main", &Function::name) == 0) {
    return absl::InvalidArgumentError(
        "it has no `main'; code that the tests share belongs in fixtures.files");
  }
  return std::move(program.files[0]);
}

absl::StatusOr<OwnExecutable> OwnTestBuilder::Build(const fs::path& test, const fs::path& cache,
                                                    int stop) {
  SC_ASSIGN_OR_RETURN(program_.files[0], ReadTest(test));
  const Linkage linkage(program_);
  OwnExecutable executable;
  UnitCode code = common_;
  const UnitSources sources(linkage, {}, code, FilesToLink(linkage));
  sources.AddTo(&code);
  code.link_flags = common_.link_flags;
  for (CSource& source : code.sources) source.site_labels.clear();
  executable.recipe = code;

  Tables tables(linkage, sources.files(), options_, labelled_, executable);
  for (uint32_t i = 0; i < code.sources.size(); ++i) {
    const SourceFile& file = linkage.file({sources.files()[i]});
    code.sources[i].labelled = EntryHooks(file) + file.labelled;
    tables.AddFile(sources.files()[i]);
  }
  // The user's tests get no stubs.
  for (const std::string& name : linkage.shadowing()) {
    if (!linkage.Named(name).empty()) code.shadowing.push_back(name);
  }
  const seacoral::Build build = {
      .header = kBackendHeader,
      .with_harness = false,
      .sources = {tables.Text(code)},
      .compile_flags = {"-O0"},
      .link_flags = {PrivateDirectory() / "runtime/libown_runtime.a", "-Wl,--wrap=_exit"}};
  SC_ASSIGN_OR_RETURN(const std::vector<fs::path> built, BuildUnit(code, build, cache, stop));
  executable.path = built[0];
  return executable;
}

}  // namespace seacoral

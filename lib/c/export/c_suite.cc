#include "lib/c/export/c_suite.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "lib/c/export/build_files.h"
#include "lib/c/export/c_test.h"
#include "lib/c/export/test_names.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/library_calls.h"
#include "lib/c/unit/stub_text.h"
#include "lib/config/suite_formats.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrAppend;
using absl::StrCat;
using Words = std::vector<std::string>;

constexpr std::array kAllocators = {"malloc", "calloc", "aligned_alloc", "strdup", "strndup"};

class SuiteWriter {
 public:
  SuiteWriter(const CUnit& unit, const SuiteOptions& options)
      : unit_(unit),
        code_(unit.code),
        options_(options),
        format_(*FindSuiteFormat(options.format)),
        stem_(Identifier(code_.entry.name)) {}

  absl::StatusOr<Suite> Run(const SuiteContents& contents) && {
    std::vector<CTest> covering;
    std::vector<CTest> failing;
    for (const pb::Test& test : contents.tests) {
      SC_ASSIGN_OR_RETURN(covering.emplace_back(), WriteCTest(unit_, test, nullptr, contents));
    }
    for (const auto& [name, reason] : contents.retired)
      covering.push_back(WriteRetiredTest(name, reason));
    for (const pb::Finding& finding : contents.findings) {
      SC_ASSIGN_OR_RETURN(failing.emplace_back(),
                          WriteCTest(unit_, finding.test(), &finding, contents));
    }
    recipe_.name = stem_;
    recipe_.subfolder = options_.subfolder;
    recipe_.flags = SourceFlags(code_.sources[code_.entry.source]);
    // Nothing outside a function can put its static locals back.
    const bool split = options_.split || (format_.is_in_place && unit_.has_static_locals);
    recipe_.tests = AddPrograms("test_", "Tests", std::move(covering), split);
    for (const auto& [program, names] :
         AddPrograms("findings_", "Runtime errors", std::move(failing), options_.split)) {
      recipe_.findings.push_back(program);
    }
    AddSources();
    SC_RETURN_IF_ERROR(AddSupport());
    SC_RETURN_IF_ERROR(status_);
    SC_ASSIGN_OR_RETURN(BuildFiles build_files, WriteBuildFiles(recipe_));
    files_.merge(build_files);
    for (auto& [name, text] : files_)
      suite_.files[fs::path(options_.subfolder) / name] = std::move(text);
    return std::move(suite_);
  }

 private:
  bool Has(Global::Role role) const { return FindGlobal(code_.model, role) >= 0; }

  absl::Status AddSupport() {
    Words& support = recipe_.support = {"checks.c", "confine.c", "contain.c"};
    Words others = {"test.h", "runner.h", "contain.h", "main.c", "run_forked.c", "suite.cmake"};
    recipe_.support_flags = {StrCat("-DSC_TIMEOUT=", code_.test_timeout)};
    recipe_.runner = {format_.main, format_.is_in_place ? "run_in_place.c" : "run_forked.c"};
    recipe_.runner_link_flags = absl::StrSplit(format_.libraries, ' ', absl::SkipEmpty());
    if (format_.is_in_place)
      recipe_.runner_link_flags.emplace_back("-Wl,--wrap=exit,--wrap=_exit,--wrap=_Exit");
    if (std::ranges::all_of(code_.external_calls, StaysInProcess) && !code_.has_assembly) {
      recipe_.support_flags.emplace_back("-DSC_STAYS_IN_PROCESS");
    }
    if (!unit_.table_entries.empty()) {
      // Otherwise lld drops the entries, to which nothing refers.
      recipe_.link_flags.emplace_back("-Wl,-z,nostart-stop-gc");
      others.emplace_back("local_entries.h");
    }
    if (!code_.stubs.empty()) {
      support.insert(support.end(), {"call_log.c", "calls.c"});
      others.insert(others.end(), {"answers.h", "call_log.h"});
    }
    for (const Stub& stub : code_.stubs) {
      if (stub.kind == Stub::kWeak) recipe_.link_flags.push_back(ReplacementLinkFlag(stub));
    }
    if (Has(Global::kAllocation)) {
      support.emplace_back("allocations.c");
      for (const char* name : kAllocators)
        recipe_.link_flags.push_back(StrCat("-Wl,--wrap=", name));
    }
    if (Has(Global::kRegisters)) support.emplace_back("registers.c");
    if (std::ranges::any_of(code_.sources, &CSource::has_foreign_assembly))
      others.emplace_back("no_assembly.h");
    for (const CSource& source : code_.sources) {
      std::ranges::copy(source.replaced_inside, std::back_inserter(recipe_.replaced));
    }
    if (!recipe_.replaced.empty()) others.emplace_back("replace.awk");
    std::ranges::move(Rebased(code_.link_flags), std::back_inserter(recipe_.link_flags));

    std::vector<fs::path> copied = {"include/seacoral/annots.h",
                                    "include/seacoral/custom-labels.h"};
    for (const Words& names : {support, recipe_.runner, others}) {
      for (const std::string& name : names) copied.emplace_back("suite/" + name);
    }
    for (const fs::path& file : copied) {
      SC_ASSIGN_OR_RETURN(suite_.files["seacoral" / file.filename()],
                          ReadFile(PrivateDirectory() / file));
    }
    return absl::OkStatus();
  }

  // Within a project paths are relative, so that it can be moved with its suite.
  std::string FromFolder(const fs::path& path) const {
    const auto is_inside = [&](const fs::path& inner) {
      return fs::path(DisplayPath(inner, code_.project_dir)).is_relative();
    };
    std::error_code error;
    const fs::path parent =
        fs::relative(path.parent_path(), options_.folder / options_.subfolder, error);
    if (error || !is_inside(path) || !is_inside(options_.folder)) return path;
    return (parent / path.filename()).lexically_normal();
  }

  Words Rebased(const Words& flags) const {
    Words rebased;
    for (const std::string& flag : flags) {
      const size_t option = flag.starts_with("-I") || flag.starts_with("-L") ? 2 : 0;
      const fs::path path = fs::path(code_.project_dir) / flag.substr(option);
      std::error_code error;
      const bool is_path = flag.size() > option && flag[option] != '-' && fs::exists(path, error);
      std::string place = is_path ? FromFolder(path) : "";
      if (is_path && place[0] != '/' && place[0] != '.') place = "./" + place;
      rebased.push_back(is_path ? flag.substr(0, option) + place : flag);
    }
    return rebased;
  }

  Words SourceFlags(const CSource& source) const {
    Words flags = Rebased(source.flags);
    if (source.has_foreign_assembly) flags.emplace_back("-ftrivial-auto-var-init=zero");
    // An optimizer would drop or merge allocations, and so change which one is to fail.
    if (Has(Global::kAllocation)) flags.emplace_back("-fno-builtin");
    // Replay saw the sum wrap around, which an optimizer need not repeat unless told.
    if (std::ranges::count(code_.ignored_kinds, "signed-integer-overflow") > 0) {
      flags.emplace_back("-fwrapv");
    }
    return flags;
  }

  // The start of a file that includes one of the user's, and so can name what is static there.
  std::string Including(uint32_t source) {
    const CSource& own = code_.sources[source];
    std::string text;
    if (std::ranges::count(code_.stubs, Stub::kLibrary, &Stub::kind) > 0) {
      text +=
          "/* The C library's inline functions would go past the stubs. */\n"
          "#undef _FORTIFY_SOURCE\n#undef __NO_INLINE__\n#define __NO_INLINE__ 1\n";
    }
    for (const std::string& name : code_.shadowing) {
      StrAppend(&text, "#define ", name, " sc_user_", name,
                " /* The test runner needs the C library's own. */\n");
    }
    // Only the symbol is renamed, because a function must be named `main` to end without a return.
    if (code_.defines_main) {
      StrAppend(&text, code_.main_declaration, " __asm__(\"sc_user_main\");\n");
    }
    if (own.has_foreign_assembly) text += "#include \"seacoral/no_assembly.h\"\n";
    for (const std::string& name : own.replaced_outside) {
      StrAppend(&text, "#undef ", name, "\n#define ", name, " sc_replaced_", name, "\n");
    }
    const auto entries = unit_.table_entries.find(source);
    const bool has_entries = entries != unit_.table_entries.end();
    if (has_entries && entries->second.empty()) text += "#include \"seacoral/local_entries.h\"\n";
    const std::string path = FromFolder(own.path);
    const bool has_quote = absl::StrContains(path, '"');
    if (absl::StrContains(path, '\n') || (has_quote && absl::StrContains(path, '>'))) {
      status_.Update(absl::InvalidArgumentError("the exported suite cannot name the file " +
                                                CStringLiteral(path)));
    }
    StrAppend(&text, "#include ", has_quote ? "<" : "\"", path, has_quote ? ">" : "\"", "\n\n");
    for (const std::string& macro : MacrosInTheWay(code_, source)) {
      StrAppend(&text, "#undef ", macro, "\n");
    }
    text += "#include \"seacoral/test.h\"\n";
    if (has_entries) {
      for (const std::string& name : entries->second)
        StrAppend(&text, "SC_TABLE_ENTRY(", name, ")\n");
    }
    for (const Global& global : code_.model.globals) {
      if (global.source != source || global.is_declared) continue;
      StrAppend(&text, "\nextern ", global.is_const ? "const " : "",
                global.is_volatile ? "volatile " : "",
                Declare(code_.model.types[global.type].spelling, global.identifier), ";\n");
    }
    return text + Stubs(source);
  }

  std::string Stubs(uint32_t source) const {
    const CSource& own = code_.sources[source];
    std::string text;
    for (const Stub& stub : code_.stubs) {
      if (stub.kind == Stub::kWeak) {
        if (stub.source == source) StrAppend(&text, "\n", WriteReplacement(code_, stub));
        continue;
      }
      const auto is_inside = [&](const CSource& other) {
        return std::ranges::count(other.replaced_inside, stub.name) > 0;
      };
      // Each file may have a static copy, so all of them hand on to one stub.
      const bool is_shared = std::ranges::any_of(code_.sources, is_inside);
      const std::string name = (is_shared ? "sc_stub_" : "") + stub.name;
      if (stub.source == source) StrAppend(&text, "\n", WriteTypedStub(code_, stub, name));
      if (!is_inside(own)) continue;
      StrAppend(&text, "\n/* The Makefile takes its body out of a copy of the source. */\n",
                TypedHead(stub, name), ";\n", TypedHead(stub, stub.name), "\n{\n    ",
                Forwarding(code_, stub, name), "\n}\n");
    }
    if (text.empty()) return text;
    return "#include \"seacoral/answers.h\"\n#include \"seacoral/call_log.h\"\n" + text;
  }

  std::string FixturePrototypes() const {
    const InputModel& model = code_.model;
    std::string text;
    const auto add = [&](const Callee& fixture, const Words& parameters) {
      if (fixture.name.empty() || fixture.source == code_.entry.source) return;
      StrAppend(&text, "\n", Declare(fixture.result, FunctionDeclarator(fixture.name, parameters)),
                ";\n");
    };
    Words parameters;
    const auto add_type = [&](const Parameter& parameter) {
      parameters.push_back(Declare(parameter.spelling, ""));
    };
    std::ranges::for_each(model.parameters, add_type);
    if (model.types[model.result.type].kind != Type::kVoid) add_type(model.result);
    add(code_.init, {});
    add(code_.oracle, parameters);
    return text;
  }

  // A function that resets the source's globals, for frameworks that run all tests in one process.
  std::string Restoring(uint32_t source) const {
    if (!format_.is_in_place) return "";
    const bool is_home = source == code_.entry.source;
    const std::string name = is_home ? "sc_restore" : StrCat("sc_restore_", source + 1);
    std::string text = is_home ? "\n" : StrCat("\nvoid ", name, "(void);\n");
    std::string body;
    for (const Global& global : code_.model.globals) {
      const uint64_t size = code_.model.types[global.type].size;
      if (global.source != source || size == 0 || (global.is_const && global.is_defined)) continue;
      const std::string& variable = global.identifier;
      if (global.role == Global::kAnswers) {
        StrAppend(&body, "    SC_CLEAR(", variable, ");\n    ", variable, "_given = 0;\n");
      } else if (IsOfProgram(global)) {
        StrAppend(&body, "    SC_RESTORE(", variable, ", ", size, ");\n");
      }
    }
    for (uint32_t i = 0; is_home && i < code_.sources.size(); ++i) {
      if (i == source) continue;
      StrAppend(&text, "void sc_restore_", i + 1, "(void);\n");
      StrAppend(&body, "    sc_restore_", i + 1, "();\n");
    }
    if (is_home && !code_.stubs.empty()) body += "    sc_forget_calls();\n";
    if (is_home && Has(Global::kRegisters)) body += "    sc_forget_accesses();\n";
    return StrCat(text, "void ", name, "(void)\n{\n", body, "}\n");
  }

  // Returns the names of its tests.
  Words AddProgram(const std::string& name, const std::string& title,
                   absl::Span<const CTest> tests) {
    std::string text =
        StrCat("/* ", title, " of ", CommentText(code_.entry.name), ", written by SeaCoral. */\n\n",
               Including(code_.entry.source), FixturePrototypes(), Restoring(code_.entry.source));
    std::string table;
    Words names;
    for (const CTest& test : tests) {
      names.push_back(test.name);
      suite_.code[test.name] = test.text;
      StrAppend(&text, "\n", test.text);
      StrAppend(&table, "    ", test.table_entry, ",\n");
      for (const auto& [source, part] : test.elsewhere) elsewhere_[source] += part;
    }
    files_[name + ".c"] = StrCat(text, "\nconst char sc_subject[] = \"", stem_,
                                 "\";\nconst struct sc_test sc_tests[] = {\n", table,
                                 "    {NULL, NULL, 0, NULL},\n};\n");
    return names;
  }

  std::map<std::string, Words> AddPrograms(const std::string& prefix, const std::string& title,
                                           std::vector<CTest> tests, bool split) {
    std::ranges::sort(tests, {}, &CTest::name);
    std::map<std::string, Words> programs;
    if (!split && !tests.empty())
      programs[prefix + stem_] = AddProgram(prefix + stem_, title, tests);
    for (size_t i = 0; split && i < tests.size(); ++i) {
      programs[tests[i].name] = AddProgram(tests[i].name, title, {&tests[i], 1});
    }
    return programs;
  }

  void AddSources() {
    Words& names = recipe_.sources;
    for (uint32_t i = 0; i < code_.sources.size(); ++i) {
      if (i == code_.entry.source) continue;
      const fs::path path = code_.sources[i].path;
      names.push_back(StrCat("source_", i + 1, "_", Identifier(path.stem())));
      if (Words flags = SourceFlags(code_.sources[i]); flags != recipe_.flags)
        recipe_.own_flags[names.back()] = std::move(flags);
      files_[names.back() + ".c"] = StrCat("/* ", CommentText(path.filename()),
                                           ", and the tests' access to its globals. */\n\n",
                                           Including(i), Restoring(i), elsewhere_[i]);
    }
    std::string storage;
    for (const Global& global : code_.model.globals) {
      if (global.is_defined) continue;
      storage += RawStorage(global.identifier, code_.model.types[global.type]);
    }
    if (!storage.empty()) {
      names.emplace_back("undefined_globals");
      files_["undefined_globals.c"] =
          "/* Room for the globals that the sources only declare. */\n\n" + storage;
    }
  }

  const CUnit& unit_;
  const UnitCode& code_;
  const SuiteOptions& options_;
  const SuiteFormat& format_;
  const std::string stem_;
  Suite suite_;
  Recipe recipe_;
  std::map<std::string, std::string> files_;  // Of the unit's own folder.
  std::map<uint32_t, std::string> elsewhere_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Suite> WriteCSuite(const CUnit& unit, const SuiteContents& contents,
                                  const SuiteOptions& options) {
  return SuiteWriter(unit, options).Run(contents);
}

}  // namespace seacoral

#include "lib/c/export/program_files.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrAppend;
using absl::StrCat;
using Words = std::vector<std::string>;

constexpr char kSharedSources[] = "seacoral/sources";
constexpr size_t kDigestLength = 6;

std::string EachOnALine(const Words& lines) {
  return lines.empty() ? "" : absl::StrJoin(lines, "\n") + "\n";
}

class ProgramWriter {
 public:
  ProgramWriter(const TestProgram& program, const std::vector<CTest>& tests,
                const ProgramForm& form, const SuitePaths& paths, OutputFiles& files)
      : program_(program),
        tests_(tests),
        form_(form),
        paths_(paths),
        files_(files),
        dialect_(*form.dialect),
        is_cxx_(dialect_.extension != absl::string_view(".c")),
        is_for_ceedling_(&dialect_ == &DialectOf("unity")),
        subject_(Identifier(fs::path(program.file).stem())) {
    if (subject_.empty() || absl::ascii_isdigit(subject_[0])) subject_.insert(0, "file_");
  }

  absl::StatusOr<Recipe> Run() && {
    const std::string own = StrCat(form_.folder, "/", form_.name);
    recipe_.files.push_back({own + dialect_.extension, paths_.Rebased(program_.home.flags),
                             program_.home.replaced, program_.home.is_rewritten});
    recipe_.machine = program_.machine;
    if (is_cxx_) {
      std::erase_if(recipe_.files[0].flags, [](const std::string& flag) {
        return flag.starts_with("-std=") || flag.starts_with("-W") || flag == "-ansi";
      });
    }
    if (form_.uses_headers) AddShared(program_.home);
    for (const Inclusion& other : program_.others) AddSource(other);
    AddUndefinedGlobals();
    files_[recipe_.files[0].path] = TestFile();
    AddSupport();
    SC_RETURN_IF_ERROR(status_);
    return std::move(recipe_);
  }

 private:
  std::string IncludeLine(const std::string& folder, const std::string& file) {
    if (file.starts_with('<')) return StrCat("#include ", file, "\n");
    const std::string path = paths_.From(folder, file);
    const bool has_quote = absl::StrContains(path, '"');
    if (absl::StrContains(path, '\n') || (has_quote && absl::StrContains(path, '>'))) {
      status_.Update(absl::InvalidArgumentError("the exported suite cannot name the file " +
                                                CStringLiteral(path)));
    }
    return StrCat("#include ", has_quote ? "<" : "\"", path, has_quote ? ">" : "\"", "\n");
  }

  static std::string Prelude(const Inclusion& source) {
    return EachOnALine(source.before) + "#include \"sc_prelude.h\"\n";
  }

  // Ceedling keeps the code that no test reaches, which may call what is not linked.
  std::string WeakImports(const Inclusion& source) const {
    std::string text;
    if (!is_for_ceedling_ || !program_.link_flags.empty()) return text;
    for (const std::string& name : source.imports) StrAppend(&text, "#pragma weak ", name, "\n");
    return text;
  }

  std::string Including(const std::string& folder, const Inclusion& source) {
    return StrCat(Prelude(source), IncludeLine(folder, source.path), WeakImports(source));
  }

  static std::string Undefining(const Inclusion& source) {
    std::string text;
    for (const std::string& macro : source.macros_in_the_way)
      StrAppend(&text, "#undef ", macro, "\n");
    return text;
  }

  // What the tests need beside a source.
  std::string Additions(const Inclusion& source) const {
    std::string text = source.stubs.empty() ? "" : "#include \"sc_stubs.h\"\n";
    for (const std::string& name : source.table_entries)
      StrAppend(&text, "SC_TABLE_ENTRY(", name, ")\n");
    if (!source.declarations.empty()) StrAppend(&text, "\n", EachOnALine(source.declarations));
    for (const Inclusion::Definition& stub : source.stubs) StrAppend(&text, "\n", stub.text);
    return text;
  }

  // On a target, tests share a process in any format.
  bool SharesProcess() const { return form_.is_in_place || program_.machine.is_foreign(); }

  bool Restores(const Inclusion& source) const {
    return SharesProcess() && !source.restoring.empty();
  }

  static std::string RestoringFunction(const std::string& head, const Words& lines) {
    TestLines statements;
    for (const std::string& group : lines) {
      for (const absl::string_view line : absl::StrSplit(group, '\n'))
        statements.emplace_back(std::string(line));
    }
    return StrCat(head, "\n{\n", BodyText(PlainDialect(), {statements}));
  }

  void AddFile(const std::string& path, const Inclusion& source, std::string text) {
    files_[path] = std::move(text);
    recipe_.files.push_back(
        {path, paths_.Rebased(source.flags), source.replaced, source.is_rewritten});
  }

  // Programs that need a source as it is share one object of it.
  void AddShared(const Inclusion& source) {
    std::string text = Including(kSharedSources, source);
    const std::string digest = Digest(text + absl::StrJoin(paths_.Rebased(source.flags), " "));
    AddFile(StrCat(kSharedSources, "/source_", Identifier(fs::path(source.path).stem()), "_",
                   digest.substr(0, kDigestLength), ".c"),
            source, std::move(text));
  }

  void AddSource(const Inclusion& source) {
    std::string functions;
    for (const CTest& test : tests_) {
      if (test.elsewhere.contains(source.path)) functions += test.elsewhere.at(source.path);
    }
    if (Restores(source)) {
      const std::string head = StrCat("void sc_restore_", source.id, "(void)");
      StrAppend(&functions, "\n", head, ";\n", RestoringFunction(head, source.restoring));
    }
    if (functions.empty() && source.stubs.empty() && source.table_entries.empty())
      return AddShared(source);
    const fs::path path = source.path;
    std::string name =
        StrCat(form_.folder, "/source_", Identifier(path.stem()), "_for_", form_.name);
    while (files_.contains(name + ".c")) name += "_too";
    AddFile(
        name + ".c", source,
        StrCat("/* ", CommentText(path.filename()), ", and what the tests need inside it. */\n\n",
               Including(form_.folder, source), "\n", Undefining(source), PlainDialect().includes,
               Additions(source), functions));
  }

  void AddUndefinedGlobals() {
    if (program_.undefined_globals.empty()) return;
    std::string text = "/* Room for the globals that the sources only declare. */\n\n";
    for (const auto& [name, storage] : program_.undefined_globals) text += storage;
    AddFile(StrCat(form_.folder, "/globals_for_", form_.name, ".c"), {}, std::move(text));
  }

  std::string Includes() {
    const Inclusion& home = program_.home;
    std::string framework = dialect_.includes;
    if (form_.is_trial) {
      framework = StrCat(&dialect_ != &PlainDialect() ? "#include \"trial.h\"\n" : "",
                         PlainDialect().includes);
    }
    if (std::ranges::any_of(tests_, &CTest::may_exit)) framework += "#include \"sc_exits.h\"\n";
    if (!form_.uses_headers)
      return StrCat(Including(form_.folder, home), "\n", Undefining(home), framework);
    std::string headers;
    for (const std::string& header : program_.headers) headers += IncludeLine(form_.folder, header);
    return is_cxx_
               ? StrCat(Prelude(home), framework, "\nextern \"C\" {\n", headers, Undefining(home))
               : StrCat(Prelude(home), headers, "\n", Undefining(home), framework);
  }

  // The function that brings back the initial state, and what the support code is to know.
  std::string Description() const {
    std::string text;
    Words restoring = SharesProcess() ? program_.home.restoring : Words();
    for (const Inclusion& other : program_.others) {
      if (!Restores(other)) continue;
      StrAppend(&text, "void sc_restore_", other.id, "(void);\n");
      restoring.push_back(StrCat("sc_restore_", other.id, "();"));
    }
    if (!restoring.empty())
      StrAppend(&text, RestoringFunction("static void sc_restore(void)", restoring), "\n");
    Words traits;
    if (form_.is_in_place) traits.emplace_back("SC_IN_PLACE");
    if (program_.stays_in_process) traits.emplace_back("SC_STAYS_IN_PROCESS");
    if (program_.counts_blocks) traits.emplace_back("SC_SEES_EVERY_FREE");
    return absl::Substitute(
        "\n$0const struct sc_suite sc_suite = {\n    __FILE__, \"$1\", $2, $3, $4};\n", text,
        subject_, std::llround(1000 * program_.timeout),
        traits.empty() ? "0" : absl::StrJoin(traits, " | "),
        restoring.empty() ? "NULL" : "sc_restore");
  }

  std::string TestFile() {
    const bool has_findings = !tests_.front().finding.empty();
    const Dialect& dialect = form_.is_trial ? PlainDialect() : dialect_;
    std::string text = StrCat(
        "/* ", has_findings ? "Runtime errors" : "Tests", " of ", CommentText(program_.file),
        ". SeaCoral writes this file from test-data/, so edit them there. */\n\n", Includes());
    for (size_t i = 1; is_for_ceedling_ && !form_.is_trial && i < recipe_.files.size(); ++i) {
      StrAppend(&text, "TEST_SOURCE_FILE(\"", fs::path(recipe_.files[i].path).filename().string(),
                "\")\n");
    }
    StrAppend(&text, Additions(program_.home), Description(), is_cxx_ ? "}\n" : "",
              absl::Substitute(dialect.fixture, "", subject_));
    std::string list = dialect.list_head;
    for (const CTest& test : tests_) {
      StrAppend(&text, "\n", test.Text(dialect, subject_));
      list += has_findings ? StrCat("    ", test.finding, ",\n")
                           : absl::Substitute(dialect.list_entry, test.name);
    }
    return StrCat(text, "\n", list, dialect.list_end);
  }

  void AddSupport() {
    const SuiteFormat& format = *form_.format;
    for (const char* file :
         {"sc_suite.c", dialect_.has_main ? "" : format.main, format.library_source}) {
      if (*file != '\0') recipe_.files.push_back({StrCat(kSupportFolder, file)});
    }
    recipe_.link_flags = paths_.Rebased(program_.link_flags);
    for (const absl::string_view flag : absl::StrSplit(format.libraries, ' ', absl::SkipEmpty()))
      recipe_.link_flags.emplace_back(flag);
    recipe_.has_findings = !tests_.front().finding.empty();
  }

  const TestProgram& program_;
  const std::vector<CTest>& tests_;
  const ProgramForm& form_;
  const SuitePaths& paths_;
  OutputFiles& files_;
  const Dialect& dialect_;
  const bool is_cxx_;
  const bool is_for_ceedling_;
  std::string subject_;  // An identifier.
  Recipe recipe_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Recipe> WriteProgram(const TestProgram& program, const std::vector<CTest>& tests,
                                    const ProgramForm& form, const SuitePaths& paths,
                                    OutputFiles& files) {
  return ProgramWriter(program, tests, form, paths, files).Run();
}

}  // namespace seacoral

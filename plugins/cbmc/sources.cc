#include "cbmc/sources.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/strings/substitute.h"
#include "cbmc/shapes.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::cbmc {
namespace {

namespace fs = std::filesystem;
using absl::StrAppend;
using absl::StrCat;
using absl::string_view;

constexpr char kBackend[] =
#include "embedded/backend.h.inc"
    ;
constexpr char kInputs[] =
#include "embedded/inputs.h.inc"
    ;
constexpr char kMain[] =
#include "embedded/main.c.inc"
    ;

// These have code run that nothing calls, or from a place that has no call. CBMC does not run it.
constexpr std::array kMisreadAttributes = {"cleanup", "constructor", "ifunc"};

template <typename Words>
bool IsAmong(string_view word, const Words& words) {
  return std::ranges::find(words, word) != words.end();
}

bool IsWordPart(char c) { return absl::ascii_isalnum(c) || c == '_' || c == '$'; }

// The word, number, literal or other character that `text` starts with.
string_view FirstToken(string_view text) {
  size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
    return text.substr(0, end + 1);
  }
  const bool is_number = absl::ascii_isdigit(text[0]);
  while (IsWordPart(text[0]) && end < text.size() &&
         (IsWordPart(text[end]) || (is_number && text[end] == '.'))) {
    ++end;
  }
  return text.substr(0, end);
}

// Goes through one labelled file, a token at a time.
class Adapter {
 public:
  explicit Adapter(Sources* sources) : sources_(*sources) {}

  std::string Adapt(string_view text) {
    for (const string_view line : absl::StrSplit(text, '\n')) {
      NoteIfPragma(line);
      if (!AdaptMarker(line)) {
        file_.empty() || absl::StartsWith(line, "#") ? StrAppend(&adapted_, line) : AdaptLine(line);
      }
      adapted_ += '\n';
      ++line_;
    }
    return std::move(adapted_);
  }

 private:
  bool AdaptMarker(string_view line) {
    const size_t open = line.find('"');
    const size_t close = line.rfind('"');
    uint32_t number = 0;
    if (!absl::StartsWith(line, "# ") || open == close ||
        !absl::SimpleAtoi(line.substr(1, open - 1), &number)) {
      return false;
    }
    if (!absl::CUnescape(line.substr(open + 1, close - open - 1), &file_)) file_ = "unnamed";
    // CBMC takes an escaped quote for the end of the name.
    std::ranges::replace_if(
        file_, [](char c) { return c == '"' || c == '\\' || absl::ascii_iscntrl(c); }, '_');
    StrAppend(&adapted_, line.substr(0, open + 1), file_, line.substr(close));
    is_system_ = absl::EndsWith(line, " 3");
    line_ = number - 1;
    return true;
  }

  void AdaptLine(string_view rest) {
    bool has_attribute = false;
    while (!rest.empty()) {
      const string_view token = FirstToken(rest);
      rest.remove_prefix(token.size());
      has_attribute |= absl::StartsWith(token, "__attribute") || (token == "[" && last_ == "[");
      if (!is_system_) NoteIfMisread(token, has_attribute);
      if (token == "__assert_fail" && last_ != "void") {
        adapted_ += "SC_CBMC_FAIL";
      } else if (token == "sc_assert_hook" && last_ != "void") {
        adapted_ += "SC_CBMC_CHECK";
      } else {
        StrAppend(&adapted_, token);
      }
      if (token == "(") ++parentheses_;
      if (token == ")") --parentheses_;
      if (token != " ") last_ = token;
    }
    std::set<uint32_t>& continued = sources_.continued_lines[file_];
    if (parentheses_ > 0 || (last_ != ";" && last_ != "{" && last_ != "}")) continued.insert(line_);
  }

  // A pragma bears on all that follows it, and CBMC may disagree on where its effect ends. The
  // allow-list sees what `#pragma weak` does.
  void NoteIfPragma(string_view line) {
    if (file_.empty() || !absl::ConsumePrefix(&line, "#pragma ")) return;
    if (!absl::StartsWith(line, "weak ") && !absl::StartsWith(line, "clang diagnostic ")) {
      NoteMisread(StrCat("#pragma ", FirstToken(line)));
    }
  }

  void NoteMisread(string_view construct) {
    if (!sources_.misread.empty()) return;
    sources_.misread =
        absl::Substitute("$0 at $1:$2", construct, fs::path(file_).filename().string(), line_);
  }

  void NoteIfMisread(string_view token, bool has_attribute) {
    const string_view bare = absl::StripSuffix(absl::StripPrefix(token, "__"), "__");
    if (has_attribute && IsAmong(bare, kMisreadAttributes)) NoteMisread(token);
  }

  Sources& sources_;
  std::string adapted_;
  std::string file_;
  uint32_t line_ = 0;
  bool is_system_ = false;
  int parentheses_ = 0;
  string_view last_;
};

// The harness defines a global that no source does as bytes, which CBMC will not link with its
// declaration. Left undefined, it is arbitrary to CBMC, and only its accessor is missing.
std::string Accessors(const InputModel& model, uint32_t source) {
  std::string text;
  for (const Global& global : model.globals) {
    if (global.is_defined || global.source != source) continue;
    absl::SubstituteAndAppend(&text, "void *$0(void) { return (void *)&$1; }\n", global.accessor,
                              global.identifier);
  }
  return text;
}

std::string AdaptHarness(const UnitCode& unit) {
  const InputModel& model = unit.model;
  std::string forget;
  for (uint32_t i = 0; i < model.parameters.size(); ++i)
    StrAppend(&forget, "  __CPROVER_havoc_object(SC_ARGUMENT(", i, "));\n");
  for (const Global& global : model.globals) {
    if (global.is_input) StrAppend(&forget, "  __CPROVER_havoc_object(", global.accessor, "());\n");
  }
  return StrCat(kBackend, kInputs, WriteShapes(model), unit.harness,
                "\nvoid sc_cbmc_forget_inputs(void) {\n", forget, "}\n#pragma CPROVER check pop\n");
}

absl::Status Write(const fs::path& file, const std::string& text) {
  std::ofstream out(file, std::ios::binary);
  out << text << std::flush;
  return out ? absl::OkStatus() : absl::UnknownError("cannot write " + file.string());
}

}  // namespace

bool HasUnsignedChar(const CSource& source) {
  bool is_unsigned = false;
  for (const std::string& flag : source.labelled_flags) {
    if (flag == "-funsigned-char" || flag == "-fsigned-char") is_unsigned = flag[2] == 'u';
  }
  return is_unsigned;
}

absl::StatusOr<Sources> WriteSources(const plugin::Host& host) {
  const auto labelled =
      host.Compile({.product = SC_BUILD_SOURCE, .header = kBackend, .with_harness = false});
  if (!labelled.ok()) return labelled.status();
  const UnitCode& unit = host.code();
  Sources sources;
  sources.has_unsigned_char = HasUnsignedChar(unit.sources[unit.entry.source]);
  std::vector<std::string> texts;
  for (const fs::path& file : *labelled) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    texts.push_back(Adapter(&sources).Adapt(text.str()) + Accessors(unit.model, texts.size()));
  }
  texts.push_back(AdaptHarness(unit));
  for (const std::string& text : texts) {
    sources.files.emplace_back(StrCat("part", sources.files.size(), ".c"));
    if (absl::Status status = Write(sources.files.back(), text); !status.ok()) return status;
  }
  std::error_code error;
  fs::create_directory_symlink(host.include_folder(), kIncludeFolder, error);
  if (error) return absl::UnknownError("cannot link to the headers: " + error.message());
  return sources;
}

absl::Status WriteMain(const fs::path& file, const std::vector<uint32_t>& goals) {
  std::string text = "#define SC_CBMC_GOALS(X)";
  for (const uint32_t label : goals) StrAppend(&text, " X(", label, ")");
  return Write(file, StrCat(text, "\n", kBackend, kMain));
}

}  // namespace seacoral::cbmc

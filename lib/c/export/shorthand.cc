#include "lib/c/export/shorthand.h"

#include <algorithm>
#include <map>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "lib/c/export/array_lines.h"
#include "lib/c/export/short_forms.h"
#include "seacoral/model/path.h"

namespace seacoral {
namespace {

using absl::StrCat;
using TextLines = std::vector<TestText::Line>;
using Aliases = std::map<std::string, std::string>;

constexpr char kSetUp[] = "::sc_set_up.";
constexpr char kFirstFailure[] = "::sc_failing_allocation.first = ";
constexpr char kMoreFailures[] = "::sc_failing_allocation.more = ";

// A name stands at the start of a line, in braces, or after one of a few signs. Text in quotes is
// left alone.
std::string WithAliases(const std::string& line, const Aliases& aliases) {
  std::string text;
  for (size_t i = 0; i < line.size() && line[i] != '"' && line[i] != '\''; ++i) {
    const absl::string_view rest = absl::string_view(line).substr(i);
    const bool is_start =
        text.empty() || absl::StrContains("{(*&", text.back()) || text == "frees ";
    const auto alias = std::ranges::find_if(aliases.rbegin(), aliases.rend(), [&](const auto& one) {
      const size_t size = one.first.size();
      return is_start && absl::StartsWith(rest, one.first) &&
             (rest.size() == size || !(IsNamePart(rest[size]) || rest[size] == '#'));
    });
    text += alias != aliases.rend() ? alias->second : line.substr(i, 1);
    if (alias != aliases.rend()) i += alias->first.size() - 1;
  }
  return text + line.substr(std::min(line.find_first_of("\"'"), line.size()));
}

// A call that comes before the entry point's.
struct SetUpCall {
  // Such as "ring#2". The first builds the object, and those of the entry point have no object.
  std::string Label() const { return StrCat(object, "#", number); }

  std::string Path(const std::string& maker) const {
    if (object.empty()) return StrCat(kSetUp, "sc_earlier[", number - 1, "].", function);
    return number == 1
               ? StrCat(kSetUp, object, ".", function)
               : StrCat(kSetUp, object, ".", maker, ".sc_then[", number - 2, "].", function);
  }

  bool makes_object() const { return !object.empty() && number == 1; }

  std::string object;
  int64_t number = 1;
  std::string function;
  std::vector<std::string> arguments;
  int64_t times = 1;
};

// How the model's notation names what the call builds, in results.
std::string BuiltObject(const InputModel& model, const SetUpCall& maker) {
  for (const InputModel::Call& call : model.calls) {
    if (call.makes_object && call.callee.name == maker.function && !call.initializes.empty())
      return StrCat("{", maker.Path(""), ".", call.initializes, "}");
  }
  return "::sc_built_" + maker.object;
}

class Shortener {
 public:
  explicit Shortener(const InputModel& model) : model_(model) {}

  TestText Run(const TestText& text) && {
    for (const TestText::Line& line : text.inputs) {
      if (!TakeCall(line.text)) rest_.push_back(line.text);
    }
    TestText short_text;
    AddCalls("", short_text.inputs);
    for (const std::string& line : rest_) AddInput(line, short_text.inputs);
    for (const SetUpCall& call : calls_) {
      if (call.makes_object()) aliases_[BuiltObject(model_, call)] = call.object;
    }
    for (const TestText::Line& line : text.results)
      short_text.results.push_back({WithAliases(line.text, aliases_)});
    return {Folded(short_text.inputs), Folded(short_text.results)};
  }

 private:
  // Takes the lines that start a call, or are about its arguments.
  bool TakeCall(const std::string& line) {
    static const llvm::Regex start(
        R"(^(::sc_set_up\.(sc_earlier\[([0-9]+)]|([^.[]+)(\.[^.]+\.sc_then\[([0-9]+)])?)\.([^.]+))\.sc_again = ([0-9]+)$)");
    static const llvm::Regex answer(R"(^::sc_([A-Za-z0-9_]+)_answers\[([0-9]+)])");
    if (const Match stub{answer, line})
      aliases_[stub[0]] = StrCat(stub[1], "#", stub.Number(2) + 1);
    if (const Match call{start, line}) {
      const int64_t number = call[4].empty()   ? call.Number(3) + 1
                             : call[5].empty() ? 1
                                               : call.Number(6) + 2;
      calls_.push_back({call[4], number, call[7], {}, call.Number(8) + 1});
      aliases_[call[1]] = calls_.back().Label();
      return true;
    }
    if (!line.starts_with(kSetUp) || calls_.empty()) return false;
    static const llvm::Regex argument(R"(^([^.]+)\.([A-Za-z0-9_]+ = .*)$)");
    const std::string named = WithAliases(line, aliases_);
    const Match own{argument, named};
    if (own && own[1] == calls_.back().Label()) {
      calls_.back().arguments.push_back(own[2]);
    } else {
      details_[calls_.size() - 1].push_back(named);
    }
    return true;
  }

  bool AddCalls(const std::string& object, TextLines& lines) {
    const size_t before = lines.size();
    for (size_t i = 0; i < calls_.size(); ++i) {
      const SetUpCall& call = calls_[i];
      if (call.object != object) continue;
      lines.push_back({StrCat(call.makes_object() ? object + " = " : call.Label() + ": ",
                              call.function, "(", absl::StrJoin(call.arguments, ", "), ")",
                              call.times > 1 ? StrCat(", ", call.times, " times") : "")});
      for (const std::string& detail : details_[i]) lines.push_back({detail});
    }
    return lines.size() > before;
  }

  void AddInput(const std::string& line, TextLines& lines) {
    static const llvm::Regex result(R"(^([A-Za-z0-9_]+#[0-9]+)\.result = (.*)$)");
    static const llvm::Regex read(R"(^::sc_register_reads\[([0-9]+)] = ([0-9]+)$)");
    static const llvm::Regex failure("^allocation ([0-9]+) fails$");
    absl::string_view rest = line;
    int64_t more = 0;
    if (absl::ConsumeSuffix(&rest, " = {}") && AddCalls(std::string(rest), lines)) return;
    rest = line;
    const Match earlier{failure, lines.empty() ? "" : lines.back().text};
    const std::string named = WithAliases(line, aliases_);
    if (absl::ConsumePrefix(&rest, kFirstFailure)) {
      lines.push_back({StrCat("allocation ", rest, " fails")});
    } else if (earlier && absl::ConsumePrefix(&rest, kMoreFailures) &&
               absl::SimpleAtoi(rest, &more)) {
      lines.back() = {
          StrCat("allocations ", earlier[1], " to ", earlier.Number(1) + more, " fail")};
    } else if (const Match one{read, line}) {
      lines.push_back({StrCat("register read ", one.Number(1) + 1, " gives ", one[2])});
    } else if (const Match stub{result, named}) {
      lines.push_back({StrCat(stub[1], " returns ", stub[2])});
    } else {
      lines.push_back({named});
    }
  }

  const InputModel& model_;
  std::vector<SetUpCall> calls_;
  std::map<size_t, std::vector<std::string>> details_;  // By call: the parts of its arguments.
  std::vector<std::string> rest_;
  Aliases aliases_;
};

class Expander {
 public:
  explicit Expander(const InputModel& model) : model_(model) {}

  TestText Run(const TestText& text) && {
    for (const TestText::Line& line : Unfolded(text.inputs)) {
      number_ = line.number;
      if (!AddCall(line.text)) AddInput(line.text);
    }
    // The calls come first, since other inputs may point into their arguments.
    TestText whole = {std::move(set_up_)};
    whole.inputs.insert(whole.inputs.end(), rest_.begin(), rest_.end());
    aliases_.merge(objects_);
    for (const TestText::Line& line : Unfolded(text.results))
      whole.results.push_back({WithAliases(line.text, aliases_), line.number});
    return whole;
  }

 private:
  void Add(const std::string& line) {
    const std::string named = WithAliases(line, aliases_);
    (named.starts_with(kSetUp) ? set_up_ : rest_).push_back({named, number_});
  }

  bool AddCall(const std::string& line) {
    const Match match = MatchEarlierCall(line);
    if (!match) return false;
    const SetUpCall call = {match[1], match[3].empty() ? 1 : match.Number(3), match[4]};
    if (call.makes_object()) {
      makers_[call.object] = call.function;
      objects_[call.object] = BuiltObject(model_, call);
      Add(call.object + " = {}");
    }
    aliases_[call.Label()] = call.Path(makers_[call.object]);
    Add(StrCat(call.Label(), ".sc_again = ", match[7].empty() ? 0 : match.Number(7) - 1));
    for (const std::string& argument : ItemsOf(match[5])) Add(StrCat(call.Label(), ".", argument));
    return true;
  }

  void AddInput(const std::string& line) {
    static const llvm::Regex answer(R"(^(([A-Za-z0-9_]+)#([0-9]+))( returns (.*))?)");
    const Match stub{answer, line};
    if (stub)
      aliases_.emplace(stub[1], StrCat("::sc_", stub[2], "_answers[", stub.Number(3) - 1, "]"));
    if (stub && !stub[4].empty()) {
      Add(StrCat(stub[1], ".result = ", stub[5]));
    } else if (const Match one = MatchRegisterRead(line)) {
      Add(StrCat("::sc_register_reads[", one.Number(1) - 1, "] = ", one[2]));
    } else if (const Match failing = MatchFailingAllocations(line)) {
      Add(kFirstFailure + failing[1]);
      if (!failing[2].empty()) Add(StrCat(kMoreFailures, failing.Number(3) - failing.Number(1)));
    } else {
      Add(line);
    }
  }

  const InputModel& model_;
  uint32_t number_ = 0;  // Of the line that is being read.
  TextLines set_up_;
  TextLines rest_;
  Aliases aliases_;
  Aliases objects_;
  std::map<std::string, std::string> makers_;  // By object.
};

}  // namespace

TestText Shortened(const InputModel& model, const TestText& text) {
  return Shortener(model).Run(text);
}

TestText Expanded(const InputModel& model, const TestText& text) {
  return Expander(model).Run(text);
}

}  // namespace seacoral

#include "cbmc/prover.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cbmc/doubts.h"
#include "cbmc/flow.h"
#include "cbmc/objections.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "seacoral/kit/assumptions.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::cbmc {
namespace {

using absl::StrCat;

constexpr char kOutlineHeader[] =
#include "embedded/outline.h.inc"
    ;

// CBMC has a check for each of these, which shows where a run that goes on may differ.
constexpr std::array kCheckedKinds = {"signed-integer-overflow", "division-by-zero",
                                      "invalid-shift"};
// The starts of flags that leave the meaning of C alone, or that CBMC is given too.
constexpr absl::string_view kHarmlessFlags =
    "-std= -ansi -W -m64 -march= -mtune= -fno-builtin -fno-common -fgnu89-inline -fwrapv "
    "-fno-strict-aliasing -fstrict-aliasing -fno-strict-overflow -fshort-enums -fno-short-enums "
    "-fsigned-char -funsigned-char "
    "-fPI -fpi -fno-PI -fno-pi -fno-plt -fvisibility -ffunction-sections -fdata-sections "
    "-fstack- -fno-stack- -fcf-protection -fomit-frame-pointer -fno-omit-frame-pointer "
    "-fdiagnostics- -fcolor-diagnostics -fmessage-length= -ffreestanding";

bool IsHarmless(absl::string_view flag) {
  return llvm::any_of(absl::StrSplit(kHarmlessFlags, ' '),
                      [&](absl::string_view start) { return absl::StartsWith(flag, start); });
}

std::string Where(const std::string& file, uint32_t line) {
  return StrCat(std::filesystem::path(file).filename().string(), ":", line);
}

std::string Where(const llvm::Instruction& place) {
  const llvm::DILocation* location = place.getDebugLoc().get();
  return location != nullptr ? Where(location->getFilename().str(), location->getLine())
                             : place.getFunction()->getName().str();
}

// What bars every proof, or nothing.
std::string WhyNoProofs(const UnitCode& unit, const Sources& sources) {
  if (!sources.misread.empty()) return "does not model " + sources.misread;
  if (unit.model.target.long_long_alignment != sizeof(int64_t))
    return "does not model the alignments of " + unit.machine;
  for (const std::string& kind : unit.ignored_kinds) {
    if (std::ranges::count(kCheckedKinds, kind) == 0) {
      return StrCat("does not model what follows ", kind, ", which rte.ignore lets pass");
    }
  }
  for (const CSource& source : unit.sources) {
    for (const std::string& flag : source.labelled_flags) {
      if (!IsHarmless(flag)) return "does not model the flag " + flag;
    }
    if (HasUnsignedChar(source) != sources.has_unsigned_char) {
      return "does not model sources that disagree on the sign of char";
    }
  }
  return "";
}

bool IsArithmetic(const Property& property) {
  return property.kind == "overflow" || property.kind == "division-by-zero" ||
         property.kind == "undefined-shift";
}

// The label of a goal that target/main.c describes as `prefix`; 0 for any other property.
uint32_t GoalOf(const Property& property, absl::string_view prefix) {
  absl::string_view text = property.description;
  uint32_t label = 0;
  return absl::ConsumePrefix(&text, prefix) && absl::SimpleAtoi(text, &label) ? label : 0;
}

}  // namespace

// What Clang's view of the unit says about proofs.
class Prover::Outline {
 public:
  Outline(const plugin::Host& host, const Sources& sources) : sources_(sources) {
    std::string why = WhyNoProofs(host.code(), sources);
    if (why.empty()) {
      const absl::Status loaded = Load(host);
      if (loaded.ok()) return;
      why = "cannot compare its reading of the unit with Clang's";
      host.Log(SC_LOG_DEBUG, loaded.ToString());
    }
    for (int label = 1; label <= host.unit().labels_size(); ++label) barred_.emplace(label, why);
  }

  // Labels that cannot be proved at any limit, with what CBMC does not model.
  const std::map<uint32_t, std::string>& barred() const { return barred_; }

  // Whether an sc_assume may follow a label, and CBMC sees every way for a run to end before it.
  bool counts_late_assumptions() const { return counts_late_assumptions_; }

  std::set<uint32_t> LabelsAfter(const Property& failed) const {
    return flow_->Labels(flow_->From(PlacesOf(failed)));
  }

 private:
  absl::Status Load(const plugin::Host& host) {
    // Without LLVM's passes nothing is inlined, so each function keeps its name.
    const auto bitcode = host.Compile(
        {.product = SC_BUILD_BITCODE,
         .header = kOutlineHeader,
         .with_harness = false,
         .compile_flags = {"-O0", "-g", "-fno-builtin", "-Xclang", "-disable-llvm-passes"}});
    if (!bitcode.ok()) return bitcode.status();
    absl::StatusOr<std::unique_ptr<Flow>> flow = Flow::Load(host.code(), *bitcode);
    if (!flow.ok()) return flow.status();
    flow_ = *std::move(flow);
    const std::map<std::string, Places> doubts = FindDoubts(*flow_, host.code());
    for (const auto& [construct, places] : doubts) Bar(construct, places);
    const absl::StatusOr<Objections> objections = FindObjections(host, kOutlineHeader);
    if (!objections.ok()) return objections.status();
    const bool has_objections = Bar(*objections);

    Places hits;
    bool converts_floats = false;  // That may fault, and CBMC has no check for it alone.
    for (const llvm::Instruction* place : flow_->reachable()) {
      if (ExternalCallee(*place) == "sc_outline_hit") hits.push_back(place);
      converts_floats |= llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(place);
    }
    counts_late_assumptions_ = doubts.empty() && !has_objections && !converts_floats &&
                               llvm::any_of(flow_->From(hits), [](const llvm::Instruction* place) {
                                 return ExternalCallee(*place) == "sc_assume_hook";
                               });
    return absl::OkStatus();
  }

  void Bar(const std::string& construct, const Places& places) {
    // Following each place alone gives better reasons, but takes too long where there are many.
    constexpr size_t kMostAlone = 32;
    for (size_t i = 0; i < std::min(places.size(), kMostAlone + 1); ++i) {
      const Places starts = i < kMostAlone ? Places{places[i]} : places;
      for (const uint32_t label : flow_->Labels(flow_->From(starts))) {
        barred_.emplace(label, StrCat("does not model ", construct, " at ", Where(*places[i])));
      }
    }
  }

  // Bars what can follow the start of each such function. False if no run calls any.
  bool Bar(const Objections& objections) {
    bool is_any_called = false;
    for (const llvm::Instruction* place : flow_->reachable()) {
      const llvm::Function& function = *place->getFunction();
      if (place != &function.front().front()) continue;
      // The name in the IR may be one that the linker or an `asm` label gave it.
      const llvm::DISubprogram* written = function.getSubprogram();
      const auto found = objections.find(
          (written != nullptr ? written->getName() : function.getName().split('.').first).str());
      if (found == objections.end()) continue;
      is_any_called = true;
      for (const uint32_t label : flow_->Labels(flow_->From({place}))) {
        barred_.emplace(label, "does not model " + found->second);
      }
    }
    return is_any_called;
  }

  // CBMC and Clang may blame different lines of a statement, so this takes the whole statement; and
  // more, if that is not to be found.
  Places PlacesOf(const Property& property) const {
    uint32_t first = 0;
    uint32_t last = 0;
    const auto file = sources_.continued_lines.find(property.file);
    if (file != sources_.continued_lines.end() && property.kind != "recursion") {
      for (first = property.line; file->second.contains(first - 1);) --first;
      for (last = property.line; file->second.contains(last);) ++last;
    }
    const bool is_in_library =
        absl::StartsWith(property.file, "<builtin-library") || property.function == "sc_cbmc_order";
    Places statement;
    Places function;
    Places library_calls;
    for (const llvm::Instruction* place : flow_->reachable()) {
      if (is_in_library && !ExternalCallee(*place).empty() && !IsHook(*place)) {
        library_calls.push_back(place);
      }
      if (place->getFunction()->getName().split('.').first != property.function) continue;
      function.push_back(place);
      const uint32_t line = place->getDebugLoc() ? place->getDebugLoc().getLine() : 0;
      if (line != 0 && first <= line && line <= last) statement.push_back(place);
    }
    for (const Places* places : {&statement, &function, &library_calls}) {
      if (!places->empty()) return *places;
    }
    return flow_->reachable();
  }

  const Sources& sources_;
  std::unique_ptr<Flow> flow_;
  std::map<uint32_t, std::string> barred_;
  bool counts_late_assumptions_ = false;
};

Prover::Prover(const plugin::Host& host, const Sources& sources) : host_(host), sources_(sources) {}

Prover::~Prover() = default;

absl::Status Prover::Prove(Driver& driver, Query query, const std::string& advice) {
  if (outline_ == nullptr) outline_ = std::make_unique<Outline>(host_, sources_);
  std::erase_if(query.goals, [&](uint32_t label) {
    const auto bar = outline_->barred().find(label);
    if (bar == outline_->barred().end()) return !host_.IsOpen(label);
    host_.Explain(label, StrCat("cbmc found no test for it (raise ", advice,
                                "), and gives no proof since it ", bar->second));
    return true;
  });
  if (query.goals.empty()) return absl::OkStatus();
  const bool ignores_faults = !host_.code().ignored_kinds.empty();
  query.task = Task::kProofs;
  query.checks_arithmetic = ignores_faults || outline_->counts_late_assumptions();
  const absl::StatusOr<std::optional<Results>> answer = driver.Ask(query);
  if (!answer.ok()) return answer.status();
  if (!answer->has_value()) return absl::OkStatus();

  std::set<uint32_t> never_met;
  std::set<uint32_t> never_ended;
  std::map<uint32_t, std::string> cut;
  std::set<std::string> followed;
  bool every_run_ends = outline_->counts_late_assumptions();
  for (const Property& property : (*answer)->properties) {
    const uint32_t met = GoalOf(property, "sc_met ");
    const uint32_t ended = GoalOf(property, "sc_ended ");
    if (!property.failed) {
      never_met.insert(met);
      never_ended.insert(ended);
    }
    if (!property.failed || met != 0 || ended != 0) continue;
    every_run_ends = false;
    // Undefined behaviour before the label is assumed away, unless it is a bound in disguise.
    if ((IsArithmetic(property) && !ignores_faults) ||
        absl::StartsWith(property.description, "dereference failure: pointer NULL") ||
        !followed.insert(StrCat(property.function, property.file, ":", property.line)).second) {
      continue;
    }
    const std::string where = sources_.continued_lines.contains(property.file)
                                  ? Where(property.file, property.line)
                                  : property.function;
    const std::string why =
        property.IsUnwinding()
            ? StrCat("the loop or recursion at ", where, " may go on past ", query.limits.unwind)
            : StrCat("the code at ", where, " may fault, or go past the inputs that it tried");
    for (const uint32_t label : outline_->LabelsAfter(property)) cut.emplace(label, why);
  }
  for (const uint32_t label : query.goals) {
    if (cut.contains(label)) {
      host_.Explain(label, StrCat("cbmc found no test for it (raise ", advice,
                                  "), and gives no proof since ", cut[label]));
    } else if (never_met.contains(label) || (every_run_ends && never_ended.contains(label))) {
      host_.OfferProof(label, plugin::CommonAssumptions(host_.code()));
    } else {
      host_.Explain(label, StrCat("cbmc sees a way to it, but none that a test can take to a clean "
                                  "end; raise ",
                                  advice));
    }
  }
  return absl::OkStatus();
}

}  // namespace seacoral::cbmc

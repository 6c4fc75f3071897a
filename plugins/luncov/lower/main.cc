// Rewrites a unit as the two programs that Frama-C reads; ../exchange.h names the files. It is a
// program of its own so that listing the plugins does not load LLVM.
//
// usage: lower BITCODE...
#include <fstream>
#include <iostream>
#include <iterator>

#include "../exchange.h"
#include "absl/strings/str_cat.h"
#include "address.h"
#include "flatten.h"
#include "late_assume.h"
#include "llvm/IR/Verifier.h"
#include "marks.h"
#include "scalarize.h"
#include "seacoral/c_unit.pb.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/kit/flags.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/wire.h"
#include "undefined.h"
#include "writer.h"

namespace seacoral::luncov {
namespace {

absl::Status Save(const char* path, const std::string& text) {
  std::ofstream file(path);
  file << text << std::flush;
  return file ? absl::OkStatus() : absl::InternalError(absl::StrCat("cannot write ", path));
}

// A label with no site is dead, unless that is because Clang left out its whole function.
std::string ListSites(const pb::Unit& unit, const std::set<uint32_t>& open, const Loaded& loaded,
                      const std::vector<llvm::Function*>& roots) {
  std::map<uint32_t, int> sites;
  for (llvm::Function* root : roots) {
    for (const llvm::CallBase* hit : MarksIn(*root, Mark::kHit)) ++sites[LabelOf(*hit)];
  }
  std::set<std::pair<std::string, std::string>> compiled;
  for (const pb::Label& label : unit.labels()) {
    if (loaded.compiled_labels.contains(label.id()))
      compiled.emplace(label.file(), label.function());
  }
  std::string text;
  for (const pb::Label& label : unit.labels()) {
    if (open.contains(label.id()) && compiled.contains({label.file(), label.function()})) {
      absl::StrAppend(&text, label.id(), " ", sites[label.id()], "\n");
    }
  }
  return text;
}

absl::StatusOr<std::vector<llvm::Function*>> ScalarRoots(const UnitCode& unit,
                                                         const Loaded& loaded) {
  const absl::StatusOr<Tolerated> tolerated = ToleratedBy(unit);
  if (!tolerated.ok()) return tolerated.status();
  const bool assumes = std::ranges::any_of(*loaded.module, [](llvm::Function& function) {
    return !MarksIn(function, Mark::kAssume).empty();
  });
  for (llvm::Function& function : *loaded.module) {
    if (assumes) MarkPossibleEnds(function);
    DropPromises(*tolerated, function);
    NoteInnerArrays(function);
  }
  const absl::StatusOr<Context> context = BuildContext(unit, loaded);
  if (!context.ok()) return context.status();
  absl::StatusOr<Roots> roots = Flatten(unit, loaded, *context);
  if (!roots.ok()) return roots.status();
  std::erase_if(roots->functions, [](auto* root) { return MarksIn(*root, Mark::kHit).empty(); });
  for (llvm::Function* root : roots->functions) {
    Scalarize({.starts_run = root == context->run,
               .has_callbacks = roots->has_callbacks,
               .null_may_be_valid = plugin::NullMayBeValid(unit)},
              *root);
    if (llvm::verifyFunction(*root, &llvm::errs())) {
      return absl::InternalError("rewriting broke " + root->getName().str());
    }
  }
  return roots->functions;
}

absl::Status Lower(const std::vector<std::string>& bitcode) {
  pb::Unit unit;
  pb::CUnit message;
  std::ifstream unit_file(kUnitFile, std::ios::binary);
  if (!unit.ParseFromIstream(&unit_file) || !message.ParseFromString(unit.payload())) {
    return absl::InvalidArgumentError(absl::StrCat("cannot read ", kUnitFile));
  }
  const UnitCode c_unit = *ReadUnitCode(message);
  std::ifstream open_file(kOpenLabelsFile);
  const std::set<uint32_t> open(std::istream_iterator<uint32_t>{open_file}, {});

  llvm::LLVMContext context;
  const absl::StatusOr<Loaded> loaded = Load(c_unit, bitcode, open, context);
  if (!loaded.ok()) return loaded.status();
  const auto roots = ScalarRoots(c_unit, *loaded);
  if (!roots.ok()) return roots.status();
  absl::Status saved = Save(kEvaFile, WriteProgram(*roots, Prover::kEva));
  saved.Update(Save(kWpFile, WriteProgram(*roots, Prover::kWp)));
  saved.Update(Save(kSitesFile, ListSites(unit, open, *loaded, *roots)));
  return saved;
}

}  // namespace
}  // namespace seacoral::luncov

int main(int argc, char** argv) {
  const absl::Status status = seacoral::luncov::Lower({argv + 1, argv + argc});
  if (status.ok()) return 0;
  std::cout << status.message() << "\n";
  return absl::IsUnimplemented(status) ? seacoral::luncov::kRefused : 1;
}

#include "tests/symex/rig.h"

#include <algorithm>

#include "code/build.h"
#include "engine/library.h"
#include "lib/c/project/c_project.h"
#include "lib/c/unit/build.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "seacoral/model/wire.h"

namespace seacoral::symex {

absl::StatusOr<std::unique_ptr<Rig>> Rig::Make(Settings settings,
                                               const std::filesystem::path& folder) {
  settings.project_dir = settings.project.files[0].parent_path();
  settings.run.test_timeout = 10;
  settings.build_tools.clang = SEACORAL_CLANG;
  SC_ASSIGN_OR_RETURN(const Program program, ReadProgram({.files = settings.project.files,
                                                          .criteria = {"branch"},
                                                          .entrypoint = settings.project.entrypoint,
                                                          .project_dir = settings.project_dir}));
  auto rig = std::make_unique<Rig>();
  SC_ASSIGN_OR_RETURN(rig->unit_, MakeCUnit(program, settings));
  const plugin::Build wanted = BitcodeBuild(rig->unit_.code);
  const Build build = {.product = Build::Product::kBitcode,
                       .header = wanted.header,
                       .with_harness = wanted.with_harness,
                       .compile_flags = wanted.compile_flags};
  SC_ASSIGN_OR_RETURN(const auto bitcode, BuildUnit(rig->unit_.code, build, folder / "cache"));
  SC_ASSIGN_OR_RETURN(
      rig->code_, LoadCode(rig->unit_.code, bitcode, PrivateDirectory() / "plugins/symex/libc.bc",
                           IsLibraryModelled));
  rig->replayer_ = MakeCReplayer(rig->unit_, folder / "cache", folder / "run", -1);
  SC_RETURN_IF_ERROR(rig->replayer_->Prepare());
  return rig;
}

std::unique_ptr<Explorer> Rig::NewExplorer(const Explorer::Options& options) {
  covered.clear();
  proved.clear();
  reasons.clear();
  faults.clear();
  mistaken_offers = 0;
  return std::make_unique<Explorer>(unit_.code, code_, labels(), this, options);
}

uint32_t Rig::LabelOf(const std::string& predicate) const {
  const auto& all = unit_.description.labels();
  const auto found = std::ranges::find(all, predicate, &pb::Label::predicate);
  return found != all.end() ? found->id() : 0;
}

std::optional<TestInputs> Rig::NextSeed() {
  if (seeds.empty()) return std::nullopt;
  TestInputs seed = std::move(seeds.front());
  seeds.pop_front();
  return seed;
}

void Rig::Offer(const TestInputs& test, uint64_t tag) {
  const Trial trial = replayer_->Try(Serialize(test)).value_or(Trial());
  if (trial.ending == Trial::Ending::kClean)
    covered.insert(trial.test.labels().begin(), trial.test.labels().end());
  if (trial.fault.has_value()) faults.insert(trial.fault->kind());
  if (trial.ending != (tag == 0 ? Trial::Ending::kClean : Trial::Ending::kFailed))
    ++mistaken_offers;
  has_news_ = true;
}

}  // namespace seacoral::symex

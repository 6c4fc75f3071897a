#include "code/build.h"

#include <algorithm>

#include "seacoral/kit/ir/initializers.h"
#include "seacoral/kit/linker_names.h"

namespace seacoral::symex {
namespace {

constexpr char kBackendHeader[] =
#include "embedded/backend.h.inc"
    ;

// The parts of -fsanitize=undefined that the engine makes itself, or does without.
constexpr char kOtherChecks[] =
    "alignment,enum,function,nonnull-attribute,null,object-size,pointer-overflow,return,"
    "returns-nonnull-attribute,unreachable,vptr";

}  // namespace

plugin::Build BitcodeBuild(const UnitCode& unit) {
  // Clang's own checks, so that the engine and replay agree on what fails. The engine checks memory
  // itself. No optimizer runs, since one would exploit undefined behaviour.
  // Asked for as a group, they leave out overflow in a source with -fwrapv; one by one, they do
  // not.
  std::string left_out = kOtherChecks;
  if (std::ranges::count(unit.ignored_kinds, "signed-integer-overflow") > 0)
    left_out += ",signed-integer-overflow";
  if (std::ranges::count(unit.ignored_kinds, "invalid-shift") > 0) left_out += ",shift";
  plugin::Build build = {.product = SC_BUILD_BITCODE,
                         .header = kBackendHeader + plugin::WeakenLinkerNames(unit.model),
                         .with_harness = false,
                         .compile_flags = {"-O0", "-g", "-fsanitize=undefined",
                                           "-fno-sanitize=" + left_out, "-fsanitize-trap=undefined",
                                           "-fno-stack-protector", plugin::kKeepMemsetCalls}};
  if (!unit.surroundings.empty()) build.sources.push_back(kBackendHeader + unit.surroundings);
  // To call an access safe, the engine must know where each local's scope ends.
  if (std::ranges::any_of(unit.sources, [](const CSource& source) {
        return source.labelled.find("SC_MAY_FAULT") != std::string::npos;
      })) {
    build.compile_flags.insert(build.compile_flags.end(),
                               {"-Xclang", "-fsanitize-address-use-after-scope"});
  }
  return build;
}

}  // namespace seacoral::symex

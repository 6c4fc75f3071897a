#include "lib/c/unit/sources.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

// Whether the flag bears on the language or on the code generated, which labelled text still needs.
bool OutlivesPreprocessing(const std::string& flag) {
  // Compilers differ in which bytes it fills, so none of them can be taken as set.
  if (flag.starts_with("-ftrivial-auto-var-init")) return false;
  return flag.starts_with("-std=") || flag.starts_with("--std=") || flag == "-ansi" ||
         flag.starts_with("-m") ||
         (flag.starts_with("-f") && !flag.starts_with("-fsanitize") &&
          !flag.starts_with("-flto")) ||
         flag.starts_with("-Wno-");
}

// Such a program links only if the definitions are merged, as gcc did by default before version 10.
bool SharesTentativeDefinition(const Linkage& linkage, const SourceFile& file) {
  return std::ranges::any_of(file.globals, [&](const GlobalVariable& global) {
    return global.is_defined && !global.is_static && !global.has_initializer &&
           linkage.clashes().contains(global.name);
  });
}

bool IsUsedIn(const SourceFile& file, const std::string& function) {
  const auto uses_it = [&](const auto& user) {
    return user.uses.called.contains(function) || user.uses.addressed.contains(function);
  };
  return std::ranges::any_of(file.functions, uses_it) || std::ranges::any_of(file.globals, uses_it);
}

}  // namespace

UnitSources::UnitSources(const Linkage& linkage, const Reach& reach, const UnitCode& unit,
                         std::set<uint32_t> more)
    : linkage_(linkage) {
  more.insert(reach.files.begin(), reach.files.end());
  for (const Global& global : unit.model.globals) more.insert(global.source);
  for (uint32_t f = linkage.program().files.size(); f > 0 && linkage.file({f - 1}).is_fixture;
       --f) {
    more.insert(f - 1);
  }
  files_.assign(more.begin(), more.end());
}

void UnitSources::AddTo(UnitCode* unit) const {
  for (const uint32_t index : files_) {
    const SourceFile& file = linkage_.file({index});
    CSource source = {
        .path = file.path, .id = file.id, .is_fixture = file.is_fixture, .flags = file.flags};
    source.site_labels.resize(file.sites.size());
    if (SharesTentativeDefinition(linkage_, file) &&
        std::ranges::count(file.flags, "-fcommon") == 0) {
      source.flags.emplace_back("-fcommon");
    }
    std::ranges::copy_if(source.flags, std::back_inserter(source.labelled_flags),
                         OutlivesPreprocessing);
    for (const Function& function : file.functions) {
      if (function.traits[kHasForeignAssembly]) source.has_foreign_assembly = true;
      if (!linkage_.replaced().contains(function.name)) continue;
      (IsUsedIn(file, function.name) ? source.replaced_inside : source.replaced_outside)
          .push_back(function.name);
    }
    unit->sources.push_back(std::move(source));
  }
  const auto renumber = [&](uint32_t& source) {
    source = std::ranges::lower_bound(files_, source) - files_.begin();
  };
  renumber(unit->entry.source);
  if (unit->has_init()) renumber(unit->init.source);
  if (unit->has_oracle()) renumber(unit->oracle.source);
  for (Global& global : unit->model.globals) renumber(global.source);
  for (Stub& stub : unit->stubs) renumber(stub.source);
  for (InputModel::Call& call : unit->model.calls) renumber(call.callee.source);
  for (Type& type : unit->model.types) {
    if (type.element_source.has_value()) renumber(*type.element_source);
  }
  // As with `int count;` in a header, or the helpers of two programs that share a database.
  if (DefineANameTwice()) unit->link_flags.emplace_back("-Wl,--allow-multiple-definition");
}

bool UnitSources::DefineANameTwice() const {
  const auto is_ours = [&](uint32_t file) { return std::ranges::binary_search(files_, file); };
  return std::ranges::any_of(linkage_.clashes(), [&](const auto& clash) {
    return std::ranges::count_if(clash.second, is_ours) > 1;
  });
}

Digests UnitSources::DigestsOf(const Reach& reach) const {
  std::set<std::string> names = reach.external_calls;
  names.emplace();
  for (const Symbol function : reach.functions) names.insert(linkage_.function(function).name);
  for (const Symbol global : reach.globals) names.insert(linkage_.global(global).name);
  Digests all;
  for (const uint32_t index : files_) {
    const std::map<std::string, Digests>& digests = linkage_.file({index}).digests;
    for (const std::string& name : names) {
      const auto found = digests.find(name);
      if (found == digests.end()) continue;
      absl::StrAppend(&all.code, name, " ", found->second.code, "\n");
      all.lines += found->second.lines;
    }
  }
  // Code out of reach still decides what an input pointer can point to.
  for (const Symbol global : reach.globals) all.code += linkage_.IsExposed(global) ? '&' : '-';
  return {Digest(all.code), Digest(all.lines)};
}

}  // namespace seacoral

#include "lib/c/replay/symbols.h"

#include <string_view>

#include "llvm/DebugInfo/Symbolize/Symbolize.h"

namespace seacoral {

Symbols::Symbols(std::filesystem::path executable) : executable_(std::move(executable)) {
  llvm::symbolize::LLVMSymbolizer::Options options;
  // Line tables name only the functions that have inlined code; the symbol table has the rest.
  options.Demangle = false;
  options.PrintFunctions = llvm::DINameKind::LinkageName;
  symbolizer_ = std::make_unique<llvm::symbolize::LLVMSymbolizer>(options);
}

Symbols::~Symbols() = default;

const std::vector<Symbols::Frame>& Symbols::At(uint64_t offset) {
  constexpr std::string_view kRenamed = "sc_user_";
  const auto [entry, is_new] = known_.try_emplace(offset);
  if (!is_new) return entry->second;
  auto found = symbolizer_->symbolizeInlinedCode(
      executable_.string(), {offset, llvm::object::SectionedAddress::UndefSection});
  if (!found) {
    llvm::consumeError(found.takeError());
    return entry->second;
  }
  for (uint32_t i = 0; i < found->getNumberOfFrames(); ++i) {
    const llvm::DILineInfo& info = found->getFrame(i);
    const std::filesystem::path file = info.FileName;
    // Only labelled sources have line tables, and they hold some code of ours.
    const bool is_ours =
        file.parent_path() == executable_.parent_path() || file.filename() == "<seacoral>";
    if (info.Line == 0 || is_ours) continue;
    const size_t prefix = info.FunctionName.starts_with(kRenamed) ? kRenamed.size() : 0;
    entry->second.push_back({info.FunctionName.substr(prefix), file, info.Line});
  }
  return entry->second;
}

}  // namespace seacoral

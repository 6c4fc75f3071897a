#include "lib/c/program/ast/refusals.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "clang/Basic/SourceManager.h"
#include "lib/c/program/flag_kinds.h"
#include "lib/support/text.h"
#include "llvm/Support/Regex.h"

namespace seacoral {
namespace {

// Whole projects are built with these, and most of their files have nothing that they change.
constexpr char kBitFieldFlags[] = "-funsigned-bitfields -fno-signed-bitfields";
constexpr char kConstantFlags[] = "-fsingle-precision-constant";
constexpr char kOpenMpFlags[] = "-fopenmp*";

bool HasPlainBitField(const Source& source) {
  const auto is_plain = [&](const clang::FieldDecl* field) {
    return field->isBitField() && field->getType()->isSignedIntegerType() &&
           source.IsUserCode(field->getLocation()) &&
           source.text().tokens[source.IndexOf(field->getBeginLoc())].text != "signed";
  };
  return llvm::any_of(source.context().getTypes(), [&](const clang::Type* type) {
    const auto* record = llvm::dyn_cast<clang::RecordType>(type);
    return record != nullptr && llvm::any_of(record->getDecl()->fields(), is_plain);
  });
}

bool HasDoubleConstant(const Source& source) {
  const llvm::Regex constant(
      "^([0-9]*\\.[0-9]+|[0-9]+\\.|[0-9.]+[eE][-+]?[0-9]+|0[xX].*[pP].*[0-9])$");
  return std::ranges::any_of(source.text().tokens, [&](const Token& token) {
    return !token.is_system && constant.match(token.text);
  });
}

bool BearsOn(const std::string& flag, const Source* source) {
  if (MatchesAny(kBitFieldFlags, flag)) return source != nullptr && HasPlainBitField(*source);
  if (MatchesAny(kConstantFlags, flag)) return source != nullptr && HasDoubleConstant(*source);
  if (MatchesAny(kOpenMpFlags, flag)) {
    return source != nullptr && UserTextMatches(*source, "_OPENMP|[pP]ragma[ \t(\"]*omp");
  }
  return true;
}

}  // namespace

bool UserTextMatches(const Source& source, const char* expression) {
  const llvm::Regex regex(expression);
  const clang::SourceManager& manager = source.context().getSourceManager();
  for (unsigned i = 0; i < manager.local_sloc_entry_size(); ++i) {
    const clang::SrcMgr::SLocEntry& entry = manager.getLocalSLocEntry(i);
    if (!entry.isFile() || entry.getFile().getFileCharacteristic() != clang::SrcMgr::C_User)
      continue;
    const auto& content = entry.getFile().getContentCache();
    if (content.OrigEntry && regex.match(content.getBufferDataIfLoaded().value_or(""))) return true;
  }
  return false;
}

absl::Status CheckFlags(const std::filesystem::path& file, const FileBuild& build,
                        const Source* source) {
  for (const std::string& flag : build.unhonoured) {
    if (!BearsOn(flag, source)) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        file.string(), ": error: the flag ", Quoted(flag),
        " may change what this file means, and SeaCoral cannot honour it; if it changes nothing "
        "here, add it to build-tools.ignored-flags"));
  }
  return absl::OkStatus();
}

}  // namespace seacoral

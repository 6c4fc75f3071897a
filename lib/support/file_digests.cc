#include "lib/support/file_digests.h"

#include "absl/strings/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"
#include "llvm/Support/xxhash.h"

namespace seacoral {

std::string Sha256(absl::string_view bytes) {
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef({bytes.data(), bytes.size()})),
                     /*LowerCase=*/true);
}

std::string QuickDigest(absl::string_view bytes) {
  const uint64_t hash = llvm::xxh3_64bits(llvm::StringRef(bytes.data(), bytes.size()));
  return absl::StrCat(absl::Hex(hash, absl::kZeroPad16));
}

}  // namespace seacoral

#include "lib/engine/pass/samples.h"

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "lib/support/files.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr std::array kSampleFolders = {"test", "sample",  "example", "corpus",
                                       "seed", "fixture", "fuzz"};
constexpr std::array kCodeEndings = {".c",  ".h",  ".cc",    ".cpp",     ".hpp",          ".o",
                                     ".d",  ".py", ".sh",    ".pl",      ".rb",           ".am",
                                     ".in", ".mk", ".cmake", "makefile", "cmakelists.txt"};
// A seed can end up in a test that is committed.
constexpr std::array kSecretWords = {"secret",   "passw", "credential", "token", "key", "_rsa",
                                     "_ed25519", ".pem",  ".env",       ".p12",  ".pfx"};
constexpr size_t kMostSamples = 200;
constexpr size_t kMostEntries = 5000;
constexpr uintmax_t kLargestSample = 4096;
constexpr int kDeepestSampleFolder = 2;

bool Mentions(const std::string& name, const auto& words) {
  return std::ranges::any_of(words,
                             [&](const char* word) { return absl::StrContains(name, word); });
}

bool IsData(const std::string& name) {
  return std::ranges::none_of(kCodeEndings,
                              [&](const char* ending) { return name.ends_with(ending); });
}

}  // namespace

std::vector<std::string> ReadSamples(const Settings& settings) {
  struct Folder {
    fs::path path;
    int depth = 0;
    bool has_samples = false;
  };
  std::vector<std::string> samples;
  size_t entries = 0;
  for (std::deque<Folder> folders = {{settings.project_dir}}; !folders.empty();
       folders.pop_front()) {
    const Folder& folder = folders.front();
    for (const fs::path& path : ListFolder(folder.path)) {
      if (++entries > kMostEntries || samples.size() == kMostSamples) return samples;
      const std::string name = absl::AsciiStrToLower(path.filename().string());
      if (name.starts_with('.') || Mentions(name, kSecretWords) || path == settings.run.output ||
          path == settings.run.workdir) {
        continue;
      }
      std::error_code error;
      const fs::file_status status = fs::symlink_status(path, error);
      const bool has_samples = folder.has_samples || Mentions(name, kSampleFolders);
      if (fs::is_directory(status) && (has_samples || folder.depth + 1 < kDeepestSampleFolder))
        folders.push_back({path, folder.depth + 1, has_samples});
      if (folder.has_samples && fs::is_regular_file(status) && IsData(name) &&
          fs::file_size(path, error) <= kLargestSample) {
        samples.push_back(ReadFile(path).value_or(""));
      }
    }
  }
  return samples;
}

}  // namespace seacoral

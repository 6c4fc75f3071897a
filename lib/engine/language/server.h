#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_SERVER_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_SERVER_H_

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "lib/support/process.h"
#include "seacoral/language.pb.h"

namespace seacoral {

// How long a server may take to read the sources or to export a suite.
inline constexpr absl::Duration kServerPatience = absl::Seconds(60);

// The program that answers for a language. It is started when it is needed. Thread-safe.
class LanguageServer {
 public:
  explicit LanguageServer(std::vector<std::string> command) : command_(std::move(command)) {}
  LanguageServer(const LanguageServer&) = delete;
  LanguageServer& operator=(const LanguageServer&) = delete;
  ~LanguageServer() { End(); }

  // The reply's own error is kInvalidArgument. If the server ends, or is silent for `patience` once
  // it has started, that is kAborted.
  absl::StatusOr<language::Reply> Ask(const language::Request& request, absl::Duration patience);

 private:
  absl::Status Start();
  absl::StatusOr<std::string> Exchange(const std::string& line, absl::Duration patience);
  std::string LastWords() const;
  void End();

  const std::vector<std::string> command_;
  std::mutex mutex_;
  std::filesystem::path folder_;  // The only one that it may write in.
  std::optional<Process> process_;
  Descriptor channel_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_SERVER_H_

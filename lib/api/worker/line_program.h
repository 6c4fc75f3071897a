#ifndef SEACORAL_LIB_API_WORKER_LINE_PROGRAM_H_
#define SEACORAL_LIB_API_WORKER_LINE_PROGRAM_H_

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "lib/support/files.h"
#include "lib/support/process.h"

namespace seacoral {

// A running program whose standard input and output carry lines. It need not read its input.
class LineProgram {
 public:
  // A file of Python that is not executable is run by python3. Either can import seacoral_analyzer.
  static absl::StatusOr<LineProgram> Start(const std::filesystem::path& file);

  void Send(const std::string& line);

  // Nothing at the end of its output. Once `stop` is readable the program's input is closed, and
  // its output counts as ended soon after.
  std::optional<std::string> NextLine(int stop = -1);

  // Nothing if it goes on running.
  std::optional<Exit> Ending() { return process_.Wait(absl::Seconds(1)); }

 private:
  LineProgram(Process process, Descriptor socket)
      : process_(std::move(process)), socket_(std::move(socket)) {}

  bool Exchange(int stop);

  Process process_;
  Descriptor socket_;
  std::string unsent_;
  std::string unread_;
  absl::Time deadline_ = absl::InfiniteFuture();
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_WORKER_LINE_PROGRAM_H_

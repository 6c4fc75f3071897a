#include "console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "seacoral/text.h"

namespace seacoral::cli {
namespace {

constexpr double kPlainInterval = 5;  // Seconds.

bool IsCapableTerminal() {
  const char* name = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (name == nullptr || std::strcmp(name, "dumb") != 0);
}

// A line that wraps could not be erased. The last column is left for the cursor.
std::string FitToTerminal(const std::string& line) {
  winsize size = {};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  size_t length = (known ? size.ws_col : 80) - 1;
  while (length > 0 && length < line.size() && !absl::ascii_isascii(line[length])) --length;
  return line.substr(0, length);
}

const char* Prefix(Level level) {
  switch (level) {
    case Level::kError:
      return "error: ";
    case Level::kWarning:
      return "warning: ";
    case Level::kNotice:
      return "notice: ";
    default:
      return "";
  }
}

}  // namespace

Console::Console() : terminal_(IsCapableTerminal()) {}

absl::Status Console::Print(absl::string_view text) {
  DrawLive("");
  if (std::fputs(Printable(text).c_str(), stdout) >= 0 && std::fflush(stdout) == 0) {
    return absl::OkStatus();
  }
  return absl::UnavailableError(
      absl::StrCat("cannot write to standard output: ", std::strerror(errno)));
}

void Console::Log(Level level, absl::string_view message) {
  if (Allows(level)) WriteLine(absl::StrCat(Prefix(level), message));
}

void Console::Fail(absl::string_view message) { WriteLine(absl::StrCat("seacoral: ", message)); }

void Console::Show(const Progress& progress) {
  if (!Allows(Level::kNotice)) return;
  const std::string figures = ProgressLine(progress);
  std::string line = absl::StrFormat("[%3.0f s] %s", progress.seconds, figures);
  if (!progress.running.empty()) {
    absl::StrAppend(&line, " (", OneLine(absl::StrJoin(progress.running, ", ")), ")");
  }
  if (terminal_) {
    DrawLive(FitToTerminal(Printable(line)));
    return;
  }
  if (units_ > 1) return;
  const bool due = last_figures_.empty() || progress.seconds >= last_seconds_ + kPlainInterval;
  if (due && figures != last_figures_) {
    WriteLine(line);
    last_figures_ = figures;
    last_seconds_ = progress.seconds;
  }
}

void Console::Show(const UnitReport& finished) {
  if (!Allows(Level::kNotice)) return;
  WriteLine(absl::StrFormat("[%d/%d] %s", ++units_done_, units_, ProgressLine(finished)));
}

void Console::WriteLine(absl::string_view line) {
  DrawLive("");
  absl::FPrintF(stderr, "%s\n", Printable(absl::StripTrailingAsciiWhitespace(line)));
}

void Console::DrawLive(const std::string& line) {
  if (line != live_line_) absl::FPrintF(stderr, "\r\033[K%s", line);
  live_line_ = line;
}

}  // namespace seacoral::cli

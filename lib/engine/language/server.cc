#include "lib/engine/language/server.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "google/protobuf/util/json_util.h"
#include "lib/support/json_options.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
namespace json = google::protobuf::util;

constexpr absl::Duration kToStart = absl::Seconds(60);
constexpr uint32_t kMemoryMb = 2048;
constexpr size_t kLongestReply = 256 << 20;
constexpr size_t kOutputKept = 2000;

}  // namespace

absl::Status LanguageServer::Start() {
  std::error_code error;
  std::string folder = fs::temp_directory_path(error) / "seacoral-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return SystemError("make " + folder);
  folder_ = folder;
  const Descriptor output(open((folder_ / "output").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  SC_ASSIGN_OR_RETURN(auto channel, SocketPair());
  SC_ASSIGN_OR_RETURN(process_, Process::Start({.arguments = command_,
                                                .directory = folder_,
                                                .channel = channel.second.get(),
                                                .output = output.get(),
                                                .memory_mb = kMemoryMb,
                                                .contained = true}));
  channel_ = std::move(channel.first);
  return absl::OkStatus();
}

void LanguageServer::End() {
  process_.reset();
  std::error_code error;
  if (!folder_.empty()) fs::remove_all(std::exchange(folder_, {}), error);
}

std::string LanguageServer::LastWords() const {
  std::string text = ReadFile(folder_ / "output").value_or("");
  text.erase(0, text.size() - std::min(text.size(), kOutputKept));
  absl::StripAsciiWhitespace(&text);
  return text.empty() ? "" : ":\n" + text;
}

absl::StatusOr<std::string> LanguageServer::Exchange(const std::string& line,
                                                     absl::Duration patience) {
  const absl::Time deadline = absl::Now() + patience;
  for (size_t done = 0; done < line.size();) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(send(channel_.get(), &line[done], line.size() - done, MSG_NOSIGNAL));
    if (sent < 0) break;
    done += sent;
  }
  std::string reply;
  std::array<char, 65536> buffer;
  while (!reply.ends_with('\n')) {
    const std::optional<size_t> ready = WaitReadable({channel_.get()}, deadline - absl::Now());
    if (!ready.has_value() || reply.size() > kLongestReply)
      return absl::AbortedError("the language's server gave no answer in " +
                                absl::FormatDuration(patience));
    const ssize_t count = TEMP_FAILURE_RETRY(read(channel_.get(), buffer.data(), buffer.size()));
    if (count <= 0) {
      const Exit exit = process_->Wait(absl::Seconds(1)).value_or(Exit());
      return absl::AbortedError(
          absl::StrCat("the language's server ", exit.Describe(), LastWords()));
    }
    reply.append(buffer.data(), count);
  }
  return reply;
}

absl::StatusOr<language::Reply> LanguageServer::Ask(const language::Request& request,
                                                    absl::Duration patience) {
  std::string line;
  if (!json::MessageToJsonString(request, &line, WithEveryField()).ok())
    return absl::InvalidArgumentError("a name or a test is not UTF-8");
  const std::scoped_lock lock(mutex_);
  if (!process_.has_value()) {
    End();
    SC_RETURN_IF_ERROR(Start());
    patience += kToStart;
  }
  const absl::StatusOr<std::string> answer = Exchange(line + "\n", patience);
  if (!answer.ok()) End();
  SC_RETURN_IF_ERROR(answer.status());
  language::Reply reply;
  json::JsonParseOptions lenient;
  lenient.ignore_unknown_fields = true;
  if (const auto parsed = json::JsonStringToMessage(*answer, &reply, lenient); !parsed.ok()) {
    End();
    return absl::AbortedError("the language's server gave a malformed answer: " +
                              parsed.ToString());
  }
  if (!reply.error().empty()) return absl::InvalidArgumentError(reply.error());
  return reply;
}

}  // namespace seacoral

#include "lib/api/worker/program_plugin.h"

#include <algorithm>
#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/api/worker/abi_structs.h"
#include "lib/api/worker/json_job.h"
#include "lib/api/worker/line_program.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using nlohmann::json;
using Words = std::vector<std::string>;

constexpr size_t kLongestQuote = 200;
constexpr int kNoSuchCommand = 127;  // The shell's status.

constexpr std::pair<const char*, uint32_t> kCapabilities[] = {
    {"makes_tests", SC_MAKES_TESTS}, {"proves", SC_PROVES},
    {"takes_seeds", SC_TAKES_SEEDS}, {"can_pause", SC_CAN_PAUSE},
    {"is_costly", SC_IS_COSTLY},     {"only_if_named", SC_ONLY_IF_NAMED}};
constexpr std::array kLevelNames = {"error", "warning", "notice", "info", "debug"};

// The library reports a missing key or a wrong type by an exception.
template <typename Reader>
absl::Status ReadLine(const std::string& line, const Reader& read) {
  try {
    return read(json::parse(line));
  } catch (const json::exception& error) {
    return absl::InvalidArgumentError(absl::StrCat("it wrote ",
                                                   Quoted(line.substr(0, kLongestQuote)),
                                                   ", which is not understood: ", error.what()));
  }
}

// One job: answers each line of the program's with one line.
class Conversation {
 public:
  Conversation(const sc_host& host, LineProgram& program) : host_(host), program_(program) {}

  absl::StatusOr<int> Run(json job) {
    Reply(std::move(job));
    host_.ready(&host_);
    while (const std::optional<std::string> line = program_.NextLine(host_.stop_descriptor)) {
      if (absl::StripAsciiWhitespace(*line).empty()) continue;
      SC_RETURN_IF_ERROR(ReadLine(*line, [&](const json& request) { return Answer(request); }));
    }
    const std::optional<Exit> exit = host_.should_stop(&host_) ? std::nullopt : program_.Ending();
    if (!exit || (exit->status == 0 && exit->signal == 0)) return ending_;
    return absl::AbortedError("it " + exit->Describe());
  }

 private:
  absl::Status Answer(const json& request) {
    json reply = json::object();
    KeptStrings strings;
    if (request.contains("test")) {
      const sc_error error =
          host_.offer_text(&host_, strings.Keep(LinesOfTest(request["test"])), 0);
      if (error != nullptr) reply["error"] = error;
    } else if (request.contains("proof")) {
      host_.offer_proof(&host_, request["proof"],
                        strings.Keep(request.value("assumptions", Words())));
    } else if (request.contains("explain")) {
      host_.explain(&host_, request.value("label", 0),
                    request["explain"].get<std::string>().c_str());
    } else if (request.contains("log")) {
      const auto level = std::ranges::find(kLevelNames, request.value("level", "info"));
      host_.log(&host_, SC_LOG_ERROR + (level - kLevelNames.begin()),
                request["log"].get<std::string>().c_str());
    } else if (request.contains("wait")) {
      reply = Wait(request["wait"]);
    } else if (request.contains("exhausted")) {
      ending_ = request["exhausted"] ? SC_EXHAUSTED : SC_FINISHED;
    } else if (request.contains("fail")) {
      return absl::UnknownError(request["fail"].get<std::string>());
    } else if (!request.contains("status")) {
      return absl::InvalidArgumentError(absl::StrCat(
          "it wrote ", Quoted(request.dump().substr(0, kLongestQuote)),
          ", with none of test, proof, explain, log, wait, status, exhausted and fail"));
    }
    Reply(std::move(reply));
    return absl::OkStatus();
  }

  json Wait(double seconds) {
    json seeds = TakeSeeds();
    if (seeds.empty() && host_.wait_news(&host_, seconds)) seeds = TakeSeeds();
    return {{"seeds", seeds}, {"expects_seeds", host_.expects_seeds(&host_)}};
  }

  json TakeSeeds() {
    json seeds = json::array();
    sc_strings lines = nullptr;
    for (sc_bytes seed{}; host_.next_seed(&host_, &seed);) {
      if (host_.to_text(&host_, seed, &lines) == nullptr) seeds.push_back(TestJson(Texts(lines)));
    }
    return seeds;
  }

  void Reply(json reply) {
    std::vector<uint32_t> open;
    for (uint32_t id = 1; id <= host_.label_count; ++id) {
      if (host_.is_open(&host_, id)) open.push_back(id);
    }
    if (std::exchange(open_, open) != open) reply["open"] = open;
    reply["stop"] = host_.should_stop(&host_);
    reply["seconds_left"] = host_.seconds_left(&host_);
    program_.Send(reply.dump(-1, ' ', /*ensure_ascii=*/true, json::error_handler_t::replace));
  }

  const sc_host& host_;
  LineProgram& program_;
  std::optional<std::vector<uint32_t>> open_;  // As the program last heard.
  int ending_ = SC_FINISHED;
};

class ProgramPlugin {
 public:
  // The table's functions get no pointer to it.
  static inline ProgramPlugin* only = nullptr;

  explicit ProgramPlugin(LineProgram program) : program_(std::move(program)) {}

  absl::StatusOr<const sc_plugin*> Introduce(const std::filesystem::path& file) {
    const auto describe = [&](const json& description) { return Describe(description); };
    if (const std::optional<std::string> line = program_.NextLine()) {
      SC_RETURN_IF_ERROR(ReadLine(*line, describe));
      return &table_;
    }
    const std::optional<Exit> exit = program_.Ending();
    if (!exit || exit->status != kNoSuchCommand) {
      return absl::AbortedError(absl::StrCat(
          "it ", exit ? exit->Describe() : "closed its output", " before it described itself",
          file.extension() == ".py" && exit && exit->ok() ? "; call serve() at the end of the file"
                                                          : ""));
    }
    const std::string name = file.filename();
    SC_RETURN_IF_ERROR(describe(
        {{"name", name.substr(0, name.find('.'))},
         {"unavailable", "a program that it needs, such as python3, is not on the PATH"}}));
    return &table_;
  }

 private:
  absl::Status Describe(const json& description) {
    const auto text = [&](const char* key) { return Keep(description.value(key, "")); };
    for (const json& option : description.value("options", json::array())) AddOption(option);
    unavailable_ = description.value("unavailable", "");
    table_ = {
        .size = sizeof table_,
        .abi_version = SC_ABI_VERSION,
        .name = text("name"),
        .version = text("version"),
        .summary = text("summary"),
        .options = options_.data(),
        .option_count = options_.size(),
        .check = [] { return only->unavailable_.empty() ? nullptr : only->unavailable_.c_str(); },
        .run = [](const sc_host* host, sc_error* failure) { return only->Run(*host, *failure); },
        .technique = text("technique"),
        .strengths = strengths_.Keep(description.value("strengths", Words())),
        .needed_option = text("needed_option")};
    for (const auto& [key, bit] : kCapabilities) {
      if (description.value(key, bit == SC_MAKES_TESTS)) table_.capabilities |= bit;
    }
    return absl::OkStatus();
  }

  void AddOption(const json& option) {
    const json& value = option.at("default");
    uint32_t type = value.is_number_integer() ? SC_OPTION_INTEGER : SC_OPTION_NUMBER;
    if (!value.is_number())
      type = value.is_boolean() ? SC_OPTION_BOOL
             : value.is_array() ? SC_OPTION_LIST
                                : SC_OPTION_TEXT;
    const std::string text = type == SC_OPTION_LIST   ? absl::StrJoin(value.get<Words>(), ",")
                             : type == SC_OPTION_TEXT ? value.get<std::string>()
                                                      : value.dump();
    options_.push_back({Keep(option.at("name")), type, Keep(text), Keep(option.at("help"))});
  }

  int Run(const sc_host& host, sc_error& failure) {
    const absl::StatusOr<int> ending = Conversation(host, program_).Run(JobJson(host, table_));
    if (ending.ok()) return *ending;
    failure = Keep(std::string(ending.status().message()));
    return absl::IsAborted(ending.status()) ? kProgramCrashed : SC_FAILED;
  }

  const char* Keep(std::string text) { return texts_.emplace_back(std::move(text)).c_str(); }

  LineProgram program_;
  std::deque<std::string> texts_;
  std::vector<sc_option> options_;
  KeptStrings strengths_;
  std::string unavailable_;
  sc_plugin table_{};
};

}  // namespace

absl::StatusOr<const sc_plugin*> StartProgramPlugin(const std::filesystem::path& file) {
  SC_ASSIGN_OR_RETURN(LineProgram program, LineProgram::Start(file));
  ProgramPlugin::only = new ProgramPlugin(std::move(program));
  return ProgramPlugin::only->Introduce(file);
}

}  // namespace seacoral

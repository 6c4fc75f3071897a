// abi.h for C++: derive from Analyzer, and write SEACORAL_EXPORT_ANALYZER(YourClass) once.
// abi.h says what each call means and which threads may make it.
#ifndef SEACORAL_PLUGIN_ANALYZER_H_
#define SEACORAL_PLUGIN_ANALYZER_H_

#include <cstdint>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "seacoral/c_unit.pb.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/plugin/abi.h"

namespace seacoral {
struct UnitCode;
std::shared_ptr<const UnitCode> ReadUnitCode(const pb::CUnit& message);
}  // namespace seacoral

namespace seacoral::plugin {

namespace internal {

// An sc_strings that borrows from `texts`.
inline std::vector<const char*> Strings(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(text.c_str());
  pointers.push_back(nullptr);
  return pointers;
}

inline const char* OrNull(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }
inline sc_bytes Bytes(absl::string_view bytes) { return {bytes.data(), bytes.size()}; }

}  // namespace internal

// As sc_build.
struct Build {
  uint32_t product = SC_BUILD_NATIVE_EXECUTABLE;
  std::string header;
  bool with_harness = true;
  std::vector<std::string> sources;
  std::vector<std::string> compile_flags;
  std::vector<std::string> link_flags;
  std::string compiler;
};

// As sc_command.
struct Command {
  std::vector<std::string> arguments;
  std::filesystem::path directory;
  std::vector<std::string> environment;
  int channel = -1;
  int output = -1;
  uint32_t memory_mb = 0;
  bool contained = false;
  bool guards_signals = false;
};

// As sc_finding_info.
struct KnownFinding {
  std::string kind;
  pb::Grade grade = pb::GRADE_UNSPECIFIED;
  std::string file;
  uint32_t line = 0;
  uint64_t tag = 0;
};

// A running program, killed with its descendants when this is destroyed. Not thread-safe.
class Child {
 public:
  Child(const sc_host* host, sc_child* child) : host_(host), child_(child) {}
  Child(Child&& other) noexcept
      : host_(other.host_), child_(std::exchange(other.child_, nullptr)) {}
  Child& operator=(Child&& other) noexcept {
    std::swap(host_, other.host_);
    std::swap(child_, other.child_);
    return *this;
  }
  ~Child() {
    if (child_ != nullptr) host_->end_child(host_, child_);
  }

  // Becomes readable when the child has ended.
  int descriptor() const { return host_->child_descriptor(host_, child_); }

  // Nothing if it is still running after `patience`.
  std::optional<sc_exit> Wait(absl::Duration patience) {
    sc_exit exit{};
    const bool ended = host_->wait_child(host_, child_, absl::ToDoubleSeconds(patience), &exit);
    return ended ? std::optional(exit) : std::nullopt;
  }

 private:
  const sc_host* host_;
  sc_child* child_;
};

// Thread-safe. A call that fails after the request to stop fails with kCancelled.
class Host {
 public:
  explicit Host(const sc_host* host) : host_(host) {
    // The host has just written these, so they parse.
    std::ignore = unit_.ParseFromArray(host->unit.data, static_cast<int>(host->unit.size));
    if (unit_.language() == "c") std::ignore = c_unit_.ParseFromString(unit_.payload());
  }

  const sc_host* abi() const { return host_; }
  const pb::Unit& unit() const { return unit_; }
  const pb::CUnit& c_unit() const { return c_unit_; }  // Empty for another language.
  // The same as plain C++, for the headers of seacoral/model.
  const UnitCode& code() const {
    std::call_once(code_->once, [&] { code_->read = ReadUnitCode(c_unit_); });
    return *code_->read;
  }
  std::filesystem::path scratch_folder() const { return host_->scratch_folder; }
  std::filesystem::path plugin_folder() const { return host_->plugin_folder; }
  std::filesystem::path include_folder() const { return host_->include_folder; }
  uint64_t seed() const { return host_->seed; }

  std::vector<sc_label_info> Labels() const { return All(host_->label, 1); }
  std::vector<sc_input_info> Inputs() const { return All(host_->input); }
  std::vector<sc_place_info> Places() const { return All(host_->place); }
  std::vector<sc_function_info> Functions() const { return All(host_->function); }

  // The host has checked each value against the option's type.
  std::string Option(const std::string& name) const {
    const char* value = host_->option(host_, name.c_str());
    return value != nullptr ? value : "";
  }
  bool BoolOption(const std::string& name) const { return Option(name) == "true"; }
  int64_t IntegerOption(const std::string& name) const {
    return std::strtoll(Option(name).c_str(), nullptr, 10);
  }
  double NumberOption(const std::string& name) const {
    return std::strtod(Option(name).c_str(), nullptr);
  }

  int news_descriptor() const { return host_->news_descriptor; }
  int stop_descriptor() const { return host_->stop_descriptor; }
  // Also makes news_descriptor() unreadable until the next news; zero patience does only that.
  bool WaitNews(absl::Duration patience) const {
    return host_->wait_news(host_, absl::ToDoubleSeconds(patience));
  }
  bool ShouldStop() const { return host_->should_stop(host_); }
  absl::Duration TimeLeft() const { return absl::Seconds(host_->seconds_left(host_)); }
  bool IsOpen(uint32_t label) const { return host_->is_open(host_, label); }

  bool ExpectsSeeds() const { return host_->expects_seeds(host_); }
  std::optional<pb::CInputs> NextSeed() const {
    pb::CInputs inputs;
    for (sc_bytes seed{}; host_->next_seed(host_, &seed);) {
      if (inputs.ParseFromArray(seed.data, static_cast<int>(seed.size))) return inputs;
    }
    return std::nullopt;
  }

  std::optional<KnownFinding> NextFinding() const {
    const sc_finding_info* found = host_->next_finding(host_);
    if (found == nullptr) return std::nullopt;
    return KnownFinding{found->kind, static_cast<pb::Grade>(found->grade), found->file, found->line,
                        found->tag};
  }

  void Ready() const { host_->ready(host_); }
  void OfferTest(const pb::CInputs& inputs, uint64_t tag = 0) const {
    host_->offer_test(host_, internal::Bytes(inputs.SerializeAsString()), tag);
  }
  absl::Status OfferFlat(absl::string_view flat, uint64_t tag = 0) const {
    return ToStatus(host_->offer_flat(host_, internal::Bytes(flat), tag));
  }
  absl::Status OfferText(const std::vector<std::string>& lines, uint64_t tag = 0) const {
    return ToStatus(host_->offer_text(host_, internal::Strings(lines).data(), tag));
  }
  void OfferProof(uint32_t label, const std::vector<std::string>& assumptions = {}) const {
    host_->offer_proof(host_, label, internal::Strings(assumptions).data());
  }
  void Explain(uint32_t label, const std::string& reason) const {
    host_->explain(host_, label, reason.c_str());
  }
  void Log(int level, const std::string& text) const { host_->log(host_, level, text.c_str()); }

  absl::StatusOr<std::string> ToFlat(const pb::CInputs& inputs) const {
    sc_bytes flat{};
    const sc_error error =
        host_->to_flat(host_, internal::Bytes(inputs.SerializeAsString()), &flat);
    if (error != nullptr) return ToStatus(error);
    return std::string(flat.data, flat.size);
  }

  absl::StatusOr<pb::CInputs> FromFlat(absl::string_view flat) const {
    sc_bytes serialized{};
    const sc_error error = host_->from_flat(host_, internal::Bytes(flat), &serialized);
    if (error != nullptr) return ToStatus(error);
    pb::CInputs inputs;
    if (!inputs.ParseFromArray(serialized.data, static_cast<int>(serialized.size)))
      return absl::InternalError("the host's inputs are malformed");
    return inputs;
  }

  absl::StatusOr<std::vector<std::string>> ToText(const pb::CInputs& inputs) const {
    sc_strings made = nullptr;
    const sc_error error =
        host_->to_text(host_, internal::Bytes(inputs.SerializeAsString()), &made);
    if (error != nullptr) return ToStatus(error);
    std::vector<std::string> lines;
    for (; *made != nullptr; ++made) lines.emplace_back(*made);
    return lines;
  }

  absl::StatusOr<std::vector<std::filesystem::path>> Compile(const Build& build) const {
    const auto sources = internal::Strings(build.sources);
    const auto compile_flags = internal::Strings(build.compile_flags);
    const auto link_flags = internal::Strings(build.link_flags);
    const sc_build request = {.size = sizeof request,
                              .product = build.product,
                              .header = build.header.c_str(),
                              .without_harness = !build.with_harness,
                              .sources = sources.data(),
                              .compile_flags = compile_flags.data(),
                              .link_flags = link_flags.data(),
                              .compiler = internal::OrNull(build.compiler)};
    sc_strings made = nullptr;
    if (const sc_error error = host_->compile(host_, &request, &made)) return ToStatus(error);
    std::vector<std::filesystem::path> files;
    for (; *made != nullptr; ++made) files.emplace_back(*made);
    return files;
  }

  absl::StatusOr<Child> Start(const Command& command) const {
    const auto arguments = internal::Strings(command.arguments);
    const auto environment = internal::Strings(command.environment);
    const sc_command request = {.size = sizeof request,
                                .arguments = arguments.data(),
                                .directory = internal::OrNull(command.directory.native()),
                                .environment = environment.data(),
                                .channel = command.channel,
                                .output = command.output,
                                .memory_mb = command.memory_mb,
                                .contained = command.contained,
                                .guards_signals = command.guards_signals};
    sc_child* child = nullptr;
    if (const sc_error error = host_->start_child(host_, &request, &child)) return ToStatus(error);
    return Child(host_, child);
  }

 private:
  template <typename Info>
  std::vector<Info> All(const Info* (*get)(const sc_host*, uint32_t), uint32_t index = 0) const {
    std::vector<Info> all;
    while (const Info* one = get(host_, index++)) all.push_back(*one);
    return all;
  }

  absl::Status ToStatus(sc_error error) const {
    if (error == nullptr) return absl::OkStatus();
    return ShouldStop() ? absl::CancelledError(error) : absl::UnknownError(error);
  }

  const sc_host* host_;
  pb::Unit unit_;
  pb::CUnit c_unit_;
  // Read on first use, so that a plugin which does not use the model need not link it.
  struct Code {
    std::once_flag once;
    std::shared_ptr<const UnitCode> read;
  };
  std::shared_ptr<Code> code_ = std::make_shared<Code>();
};

// As the head of sc_plugin.
struct Description {
  std::string name;
  std::string version;
  std::string summary;
  uint32_t capabilities = 0;
  std::string technique;
  std::vector<std::string> strengths;
  std::vector<std::string> languages = {"c"};
  std::vector<std::string> file_endings;
  std::vector<sc_option> options;  // Of string literals.
  std::string needed_option;
};

enum class Ending : uint8_t { kFinished = SC_FINISHED, kExhausted = SC_EXHAUSTED };

// One is made, by its default constructor, each time the plugin is loaded. Keep that cheap.
class Analyzer {
 public:
  virtual ~Analyzer() = default;

  virtual Description Describe() const = 0;

  // An error says why it cannot run on this machine, and how to mend that.
  virtual absl::Status Check() const { return absl::OkStatus(); }

  // After a good check: the outside program that it found, with its version.
  virtual std::string Program() const { return ""; }

  // Only with file_endings.
  virtual std::vector<std::string> LanguageServer(
      const std::filesystem::path& /*plugin_folder*/) const {
    return {};
  }

  // kCancelled counts as finished. Any other error, or an exception, is reported to the user.
  virtual absl::StatusOr<Ending> Run(const Host& host) = 0;
};

namespace internal {

template <typename Derived>
class Exported {
 public:
  static const sc_plugin* Table() {
    const absl::Status made = Guarded([] { return (Get(), absl::OkStatus()); });
    return made.ok() ? &Get().table_ : nullptr;
  }

 private:
  static Exported& Get() {
    static Exported exported;
    return exported;
  }

  // No exception may cross the C boundary.
  template <typename Function>
  static auto Guarded(const Function& function) -> decltype(function()) {
    try {
      return function();
    } catch (const std::exception& exception) {
      return absl::InternalError(std::string("uncaught exception: ") + exception.what());
    } catch (...) {
      return absl::InternalError("uncaught exception");
    }
  }

  static sc_error Keep(const absl::Status& status) {
    Get().error_ = std::string(status.message());
    return status.ok() ? nullptr : Get().error_.c_str();
  }

  static sc_error Check() {
    return Keep(Guarded([] { return Get().analyzer().Check(); }));
  }

  static const char* Program() {
    using Text = absl::StatusOr<std::string>;
    Get().program_ = Guarded([] { return Text(Get().analyzer().Program()); }).value_or("");
    return Get().program_.c_str();
  }

  static sc_strings LanguageServer(const char* folder) {
    using Words = absl::StatusOr<std::vector<std::string>>;
    Get().server_ = Guarded([&] {
                      return Words(Get().analyzer().LanguageServer(folder));
                    }).value_or(std::vector<std::string>());
    Get().server_words_ = Strings(Get().server_);
    return Get().server_words_.data();
  }

  static int Run(const sc_host* host, sc_error* failure) {
    const absl::StatusOr<Ending> ending = Guarded([&] { return Get().analyzer().Run(Host(host)); });
    if (ending.ok()) return static_cast<int>(*ending);
    if (absl::IsCancelled(ending.status())) return SC_FINISHED;
    *failure = Keep(ending.status());
    return SC_FAILED;
  }

  Analyzer& analyzer() { return analyzer_; }

  Derived analyzer_;
  std::string error_;
  std::string program_;
  std::vector<std::string> server_;
  std::vector<const char*> server_words_;
  const Description description_ = analyzer().Describe();
  const std::vector<const char*> languages_ = Strings(description_.languages);
  const std::vector<const char*> strengths_ = Strings(description_.strengths);
  const std::vector<const char*> endings_ = Strings(description_.file_endings);
  const sc_plugin table_ = {.size = sizeof(sc_plugin),
                            .abi_version = SC_ABI_VERSION,
                            .name = description_.name.c_str(),
                            .version = description_.version.c_str(),
                            .summary = description_.summary.c_str(),
                            .capabilities = description_.capabilities,
                            .languages = languages_.data(),
                            .options = description_.options.data(),
                            .option_count = description_.options.size(),
                            .check = &Check,
                            .run = &Run,
                            .extension = nullptr,
                            .program = &Program,
                            .technique = description_.technique.c_str(),
                            .strengths = strengths_.data(),
                            .file_endings = endings_.data(),
                            .language_server = &LanguageServer,
                            .needed_option = OrNull(description_.needed_option)};
};

}  // namespace internal
}  // namespace seacoral::plugin

#define SEACORAL_EXPORT_ANALYZER(Class)                            \
  extern "C" const sc_plugin* seacoral_plugin(void) {              \
    return ::seacoral::plugin::internal::Exported<Class>::Table(); \
  }

#endif  // SEACORAL_PLUGIN_ANALYZER_H_

#include "lib/api/worker/host_table.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/time/clock.h"
#include "lib/api/worker/abi_structs.h"
#include "lib/api/worker/link.h"
#include "lib/api/worker/named_inputs.h"
#include "lib/api/worker/unit_view.h"
#include "lib/c/unit/build.h"
#include "lib/support/files.h"
#include "lib/support/process.h"
#include "lib/support/status.h"
#include "seacoral/c_unit.pb.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/test_notation.h"
#include "seacoral/model/wire.h"

struct sc_child {  // NOLINT(readability-identifier-naming): named by abi.h.
  seacoral::Process process;
};

namespace seacoral {
namespace {

UnitCode CUnitOf(const pb::Unit& unit) {
  pb::CUnit message;
  if (unit.language() == "c") std::ignore = message.ParseFromString(unit.payload());
  return *ReadUnitCode(message);
}

// What the table's functions work from. Only `news` and `view` change.
struct Context {
  Context(const std::filesystem::path& plugin_file, const sc_plugin& plugin, pb::Unit analyzed,
          const wire::ToWorker& first)
      : job(first.job()),
        unit(std::move(analyzed)),
        c_unit(CUnitOf(unit)),
        named(c_unit.model),
        view(c_unit, named),
        plugin_folder(plugin_file.parent_path()),
        deadline(absl::Now() + absl::Seconds(job.seconds())),
        news(unit.labels_size(), first) {
    for (const pb::Label& label : unit.labels()) {
      labels.push_back({sizeof(sc_label_info), label.id(), label.file().c_str(), label.line(),
                        label.column(), label.function().c_str(), label.criterion().c_str(),
                        label.predicate().c_str()});
    }
    for (const sc_option& option : std::span(plugin.options, plugin.option_count)) {
      const auto given = job.options().find(option.name);
      options[option.name] =
          given != job.options().end() ? given->second : Text(option.default_value);
    }
  }

  const wire::Job job;
  const pb::Unit unit;
  const UnitCode c_unit;
  const NamedInputs named;
  UnitView view;
  const std::string plugin_folder;
  const std::string include_folder = PrivateDirectory() / "include";
  const absl::Time deadline;
  std::atomic<double> seconds_of_builds = 0;  // They do not count against the deadline.
  std::vector<sc_label_info> labels;
  std::map<std::string, std::string> options;
  News news;
  sc_host table{};
};

Context& Of(const sc_host* host) { return *static_cast<Context*>(host->data); }
absl::string_view View(sc_bytes bytes) { return {bytes.data, bytes.size}; }
sc_bytes Bytes(const std::string& bytes) { return {bytes.data(), bytes.size()}; }

// Turns a function that returns a Status into one that returns sc_error. Each has its own buffer.
template <auto kFunction, typename... Arguments>
sc_error WithText(Arguments... arguments) {
  thread_local std::string text;
  const absl::Status status = kFunction(arguments...);
  text = std::string(status.message());
  return status.ok() ? nullptr : text.c_str();
}

const void* Extension(const sc_host* /*host*/, const char* /*name*/) { return nullptr; }

const sc_label_info* LabelInfo(const sc_host* host, uint32_t id) {
  return id > 0 && id <= host->label_count ? &Of(host).labels[id - 1] : nullptr;
}

template <typename Info>
const Info* InfoAt(const std::vector<Info>& all, uint32_t index) {
  return index < all.size() ? &all[index] : nullptr;
}

const sc_input_info* InputInfo(const sc_host* host, uint32_t index) {
  return InfoAt(Of(host).view.inputs(), index);
}

const sc_place_info* PlaceInfo(const sc_host* host, uint32_t index) {
  return InfoAt(Of(host).view.Places(), index);
}

const sc_function_info* FunctionInfo(const sc_host* host, uint32_t index) {
  return InfoAt(Of(host).view.Functions(), index);
}

const char* OptionValue(const sc_host* host, const char* name) {
  const auto found = Of(host).options.find(Text(name));
  return found != Of(host).options.end() ? found->second.c_str() : nullptr;
}

bool WaitNews(const sc_host* host, double seconds) {
  return Of(host).news.Wait(absl::Seconds(seconds));
}

bool ShouldStop(const sc_host* host) { return Of(host).news.should_stop(); }

double SecondsLeft(const sc_host* host) {
  if (ShouldStop(host)) return 0;
  return std::max(
      0.0, absl::ToDoubleSeconds(Of(host).deadline - absl::Now()) + Of(host).seconds_of_builds);
}

bool IsOpen(const sc_host* host, uint32_t label) { return Of(host).news.IsOpen(label); }

bool ExpectsSeeds(const sc_host* host) { return Of(host).news.has_company(); }

bool NextSeed(const sc_host* host, sc_bytes* inputs) {
  thread_local std::optional<std::string> seed;
  seed = Of(host).news.NextSeed();
  if (seed.has_value()) *inputs = Bytes(*seed);
  return seed.has_value();
}

const sc_finding_info* NextFinding(const sc_host* host) {
  thread_local std::optional<wire::ToWorker::Finding> finding;
  thread_local sc_finding_info info;
  finding = Of(host).news.NextFinding();
  if (!finding.has_value()) return nullptr;
  info = {.size = sizeof info,
          .grade = finding->grade(),
          .kind = finding->kind().c_str(),
          .file = finding->file().c_str(),
          .line = finding->line(),
          .tag = finding->tag()};
  return &info;
}

void Ready(const sc_host* /*host*/) {
  wire::FromWorker message;
  message.set_ready(true);
  SendToHost(message);
}

void OfferTest(const sc_host* /*host*/, sc_bytes inputs, uint64_t tag) {
  wire::FromWorker message;
  message.mutable_candidate()->set_inputs(std::string(View(inputs)));
  message.mutable_candidate()->set_tag(tag);
  SendToHost(message);
}

absl::Status OfferFlat(const sc_host* host, sc_bytes flat, uint64_t tag) {
  SC_ASSIGN_OR_RETURN(const Instance test, InstantiateFlat(Of(host).c_unit.model, View(flat)));
  OfferTest(host, Bytes(Serialize(test.inputs)), tag);
  return absl::OkStatus();
}

absl::Status OfferValues(const sc_host* host, const sc_value* values, size_t count, uint64_t tag) {
  SC_ASSIGN_OR_RETURN(const TestInputs test, Of(host).named.MakeTest({values, count}));
  OfferTest(host, Bytes(Serialize(test)), tag);
  return absl::OkStatus();
}

absl::Status OfferText(const sc_host* host, sc_strings lines, uint64_t tag) {
  const InputModel& model = Of(host).c_unit.model;
  TestText text;
  for (std::string& line : Texts(lines)) text.inputs.push_back({std::move(line)});
  SC_ASSIGN_OR_RETURN(text.inputs, CompleteInputs(model, text.inputs));
  SC_ASSIGN_OR_RETURN(const ParsedTest test, ParseTest(model, text));
  OfferTest(host, Bytes(Serialize(test.instance.inputs)), tag);
  return absl::OkStatus();
}

void OfferProof(const sc_host* /*host*/, uint32_t label, sc_strings assumptions) {
  wire::FromWorker message;
  message.mutable_proof()->set_label(label);
  for (const std::string& text : Texts(assumptions)) message.mutable_proof()->add_assumptions(text);
  SendToHost(message);
}

void Explain(const sc_host* /*host*/, uint32_t label, const char* reason) {
  wire::FromWorker message;
  message.mutable_explanation()->set_label(label);
  message.mutable_explanation()->set_reason(Text(reason));
  SendToHost(message);
}

void Log(const sc_host* /*host*/, int level, const char* text) {
  wire::FromWorker message;
  message.mutable_log()->set_level(std::clamp<int>(level, SC_LOG_ERROR, SC_LOG_DEBUG));
  message.mutable_log()->set_text(Text(text));
  SendToHost(message);
}

absl::StatusOr<Instance> InstanceOf(const sc_host* host, sc_bytes inputs) {
  const absl::StatusOr<TestInputs> given = ParseInputs(View(inputs));
  if (!given.ok())
    return absl::InvalidArgumentError("the inputs are not a serialized seacoral.pb.CInputs");
  return Instantiate(Of(host).c_unit.model, *given);
}

absl::Status TestToText(const sc_host* host, sc_bytes inputs, sc_strings* lines) {
  thread_local KeptStrings result;
  SC_ASSIGN_OR_RETURN(const Instance test, InstanceOf(host, inputs));
  *lines = result.Keep(TextsOf(PrintTest(Of(host).c_unit.model, test, {}).inputs));
  return absl::OkStatus();
}

absl::Status TestToFlat(const sc_host* host, sc_bytes inputs, sc_bytes* flat) {
  thread_local std::string result;
  SC_ASSIGN_OR_RETURN(const Instance test, InstanceOf(host, inputs));
  result = test.flat;
  *flat = Bytes(result);
  return absl::OkStatus();
}

absl::Status FlatToTest(const sc_host* host, sc_bytes flat, sc_bytes* inputs) {
  thread_local std::string result;
  SC_ASSIGN_OR_RETURN(const Instance test, InstantiateFlat(Of(host).c_unit.model, View(flat)));
  result = Serialize(test.inputs);
  *inputs = Bytes(result);
  return absl::OkStatus();
}

absl::StatusOr<Build::Product> ProductOf(uint32_t product) {
  switch (product) {
    case SC_BUILD_NATIVE_EXECUTABLE:
      return Build::Product::kNativeExecutable;
    case SC_BUILD_EXECUTABLE:
      return Build::Product::kExecutable;
    case SC_BUILD_BITCODE:
      return Build::Product::kBitcode;
    case SC_BUILD_SOURCE:
      return Build::Product::kSource;
    default:
      return absl::InvalidArgumentError("sc_build.product is not one that this host can make");
  }
}

absl::Status Compile(const sc_host* host, const sc_build* request, sc_strings* files) {
  thread_local KeptStrings names;
  const sc_build asked = KnownFields(request);
  SC_ASSIGN_OR_RETURN(const Build::Product product, ProductOf(asked.product));
  const Build build = {.product = product,
                       .header = Text(asked.header),
                       .with_harness = !asked.without_harness,
                       .sources = Texts(asked.sources),
                       .compile_flags = Texts(asked.compile_flags),
                       .link_flags = Texts(asked.link_flags),
                       .compiler = Text(asked.compiler)};
  wire::FromWorker message;
  message.set_building(true);
  SendToHost(message);
  const absl::Time start = absl::Now();
  const absl::StatusOr<std::vector<std::filesystem::path>> built =
      BuildUnit(Of(host).c_unit, build, Of(host).job.cache(), host->stop_descriptor);
  message.set_built(absl::ToDoubleSeconds(absl::Now() - start));
  Of(host).seconds_of_builds += message.built();
  SendToHost(message);
  SC_RETURN_IF_ERROR(built.status());
  *files = names.Keep({built->begin(), built->end()});
  return absl::OkStatus();
}

absl::Status StartChild(const sc_host* host, const sc_command* request, sc_child** child) {
  const sc_command asked = KnownFields(request);
  const Command command = {
      .arguments = Texts(asked.arguments),
      .directory = asked.directory != nullptr ? asked.directory : host->scratch_folder,
      .environment = Texts(asked.environment),
      .channel = asked.channel > 0 ? asked.channel : -1,
      .output = asked.output > 0 ? asked.output : -1,
      .memory_mb = asked.memory_mb,
      .contained = asked.contained,
      .guards_signals = asked.guards_signals};
  SC_ASSIGN_OR_RETURN(Process process, Process::Start(command));
  *child = new sc_child{std::move(process)};
  return absl::OkStatus();
}

int ChildDescriptor(const sc_host* /*host*/, sc_child* child) {
  return child->process.descriptor();
}

bool WaitChild(const sc_host* /*host*/, sc_child* child, double seconds, sc_exit* result) {
  const std::optional<Exit> exit = child->process.Wait(absl::Seconds(seconds));
  if (exit.has_value() && result != nullptr) {
    *result = {exit->status, exit->signal, exit->out_of_memory};
  }
  return exit.has_value();
}

void EndChild(const sc_host* /*host*/, sc_child* child) { delete child; }

}  // namespace

const sc_host* MakeHostTable(const std::filesystem::path& plugin_file, const sc_plugin& plugin,
                             const pb::Unit& unit, const wire::ToWorker& first) {
  auto* context = new Context(plugin_file, plugin, unit, first);
  context->table = {.size = sizeof(sc_host),
                    .abi_version = SC_ABI_VERSION,
                    .data = context,
                    .extension = Extension,
                    .unit = Bytes(context->job.unit()),
                    .entrypoint = context->unit.entrypoint().c_str(),
                    .scratch_folder = context->job.scratch().c_str(),
                    .plugin_folder = context->plugin_folder.c_str(),
                    .seed = context->job.seed(),
                    .label_count = static_cast<uint32_t>(context->labels.size()),
                    .input_count = static_cast<uint32_t>(context->view.inputs().size()),
                    .label = LabelInfo,
                    .input = InputInfo,
                    .option = OptionValue,
                    .news_descriptor = context->news.descriptor(),
                    .stop_descriptor = context->news.stop_descriptor(),
                    .wait_news = WaitNews,
                    .should_stop = ShouldStop,
                    .seconds_left = SecondsLeft,
                    .is_open = IsOpen,
                    .next_seed = NextSeed,
                    .expects_seeds = ExpectsSeeds,
                    .next_finding = NextFinding,
                    .ready = Ready,
                    .offer_test = OfferTest,
                    .offer_flat = WithText<OfferFlat>,
                    .offer_values = WithText<OfferValues>,
                    .offer_proof = OfferProof,
                    .explain = Explain,
                    .log = Log,
                    .to_flat = WithText<TestToFlat>,
                    .from_flat = WithText<FlatToTest>,
                    .compile = WithText<Compile>,
                    .start_child = WithText<StartChild>,
                    .child_descriptor = ChildDescriptor,
                    .wait_child = WaitChild,
                    .end_child = EndChild,
                    .place = PlaceInfo,
                    .function = FunctionInfo,
                    .include_folder = context->include_folder.c_str(),
                    .offer_text = WithText<OfferText>,
                    .to_text = WithText<TestToText>};
  return &context->table;
}

}  // namespace seacoral

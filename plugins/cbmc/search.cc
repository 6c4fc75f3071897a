#include "cbmc/search.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "cbmc/prover.h"
#include "cbmc/sources.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::cbmc {
namespace {

constexpr size_t kMostGoals = 256;  // Each costs a step wherever any label is met.
constexpr uint32_t kMostDoublings = 12;
constexpr uint32_t kMostDepth = 64;
constexpr uint32_t kMostScalars = 4096;
constexpr uint32_t kSharingDepth = 2;
constexpr absl::Duration kLeastPatience = absl::Seconds(2);
constexpr absl::Duration kReplayPatience = absl::Milliseconds(60);

// How far each limit can make a difference to the inputs.
struct Features {
  bool has_arrays = false;
  bool has_strings = false;
  uint32_t depth = 0;
  uint32_t longest_fixed = 1;
};

Features FeaturesOf(const InputModel& model) {
  Features features;
  std::set<std::pair<uint32_t, uint32_t>> seen;
  const std::function<void(uint32_t, uint32_t)> visit = [&](uint32_t id, uint32_t depth) {
    if (depth > kMostDepth || !seen.emplace(id, depth).second) return;
    const Type& type = model.types[id];
    features.depth = std::max(features.depth, depth);
    features.longest_fixed = std::clamp<uint64_t>(type.count, features.longest_fixed, kMostScalars);
    for (const Type::Field& field : type.fields) visit(field.type, depth);
    if (type.kind == Type::kArray) visit(type.element, depth);
    if (type.kind != Type::kPointer || type.extent == Type::kUnmodelled) return;
    features.has_arrays |= type.extent == Type::kSeveral;
    features.has_strings |= type.extent == Type::kString;
    visit(type.element, depth + 1);
  };
  for (const Parameter& parameter : model.parameters) visit(parameter.type, 0);
  for (const Global& global : model.globals) {
    if (global.is_input) visit(global.type, 0);
  }
  return features;
}

class Rounds {
 public:
  Rounds(const plugin::Host& host, const Options& options, const Sources& sources)
      : host_(host),
        options_(options),
        model_(host.code().model),
        features_(FeaturesOf(model_)),
        driver_(host, options.program, sources),
        prover_(host, sources) {}

  absl::Status Run() {
    host_.Explain(0, "cbmc had not finished a search for it; raise run.time");
    const absl::Status prepared = driver_.Prepare(LimitsOf(0));
    if (absl::IsCancelled(prepared) && host_.TimeLeft() <= absl::ZeroDuration()) {
      host_.Log(SC_LOG_NOTICE, "cbmc had not read the unit when its time ran out");
    }
    if (!prepared.ok()) return prepared;
    host_.Ready();
    for (uint32_t round = 0;; ++round) {
      const Limits limits = LimitsOf(round);
      const bool is_last = limits == LimitsOf(round + 1);
      if (absl::Status status = DecideLabels(limits, round == 0); !status.ok()) return status;
      // While labels are open, they get most of the time.
      if (round % 2 == 1 && !is_last && !OpenLabels().empty()) continue;
      const absl::StatusOr<bool> is_unwound = SeekFaults(limits);
      if (!is_unwound.ok()) return is_unwound.status();
      Limits next = LimitsOf(round + 1);
      if (*is_unwound) next.unwind = limits.unwind;
      if (next == limits) return absl::OkStatus();
    }
  }

 private:
  Limits LimitsOf(uint32_t round) const {
    const uint32_t scale = 1U << std::min(round, kMostDoublings);
    const auto within = [](const Bound& bound, uint32_t wanted) {
      return std::min(wanted, bound.fixed ? bound.value : bound.ceiling);
    };
    return {.unwind = options_.unwind > 0 ? options_.unwind : (4 * scale) + 1,
            .array_length = within(model_.array_length, features_.has_arrays ? 2 * scale : 1),
            .string_length = within(model_.string_length, features_.has_strings ? 4 * scale : 1),
            .depth = within(model_.depth, std::min(3 + round, features_.depth)),
            .scalars = std::min(64 * scale, features_.longest_fixed)};
  }

  absl::Status DecideLabels(const Limits& limits, bool is_first) {
    if (absl::Status status = Cover(limits); !status.ok()) return status;
    host_.Explain(0, absl::StrCat("cbmc found no test for it with loops unwound ", limits.unwind,
                                  " times; raise ", Advice()));
    const std::vector<uint32_t> open = OpenLabels();
    for (size_t first = 0; first < open.size(); first += kMostGoals) {
      const Query query = {
          .limits = limits, .goals = Slice(open, first, kMostGoals), .patience = Patience()};
      if (absl::Status status = prover_.Prove(driver_, query, Advice()); !status.ok())
        return status;
    }
    if (!is_first || features_.depth == 0) return absl::OkStatus();
    // Pointers that share an object cost much, so they are tried only while the limits are small.
    Limits shared = limits;
    shared.sharing = true;
    shared.depth = std::min(shared.depth, kSharingDepth);
    return Cover(shared);
  }

  // Returns whether every loop and recursion ended within the limit.
  absl::StatusOr<bool> SeekFaults(const Limits& limits) {
    const absl::StatusOr<std::optional<Results>> results =
        driver_.Ask({.task = Task::kFaults, .limits = limits, .patience = Patience()});
    if (!results.ok()) return results.status();
    return results->has_value() &&
           std::ranges::none_of((*results)->properties, [](const Property& property) {
             return property.failed && property.IsUnwinding();
           });
  }

  // CBMC prints nothing until it has decided every goal, so one hard goal can hold back the rest.
  // After a time-out, it gets them a few at a time.
  absl::Status Cover(const Limits& limits) {
    std::vector<uint32_t> waiting = OpenLabels();
    // No clean run meets these; the search for faults does.
    std::erase_if(waiting, [&](uint32_t label) {
      return host_.unit().labels(static_cast<int>(label) - 1).needs_fault();
    });
    size_t batch = kMostGoals;
    while (!waiting.empty()) {
      const std::vector<uint32_t> goals = Slice(waiting, 0, batch);
      const size_t tests_before = driver_.tests_offered();
      const absl::StatusOr<std::optional<Results>> results = driver_.Ask(
          {.task = options_.mode, .limits = limits, .goals = goals, .patience = Patience()});
      if (!results.ok()) return results.status();
      if (driver_.tests_offered() > tests_before) AwaitReplays(goals);
      if (results->has_value() || goals.size() == 1) {
        waiting = Slice(waiting, goals.size(), waiting.size());
      } else {
        batch = (goals.size() + 3) / 4;
      }
      std::erase_if(waiting, [&](uint32_t label) { return !host_.IsOpen(label); });
    }
    return absl::OkStatus();
  }

  void AwaitReplays(const std::vector<uint32_t>& goals) const {
    const auto is_open = [&](uint32_t label) { return host_.IsOpen(label); };
    while (std::ranges::any_of(goals, is_open) && !host_.ShouldStop() &&
           host_.WaitNews(kReplayPatience)) {
    }
  }

  std::string Advice() const {
    std::vector<std::string> keys;
    if (options_.unwind > 0) keys.emplace_back("cbmc.unwind");
    if (features_.has_arrays && model_.array_length.fixed) {
      keys.emplace_back("max-ptr-array-length");
    }
    if (features_.has_strings && model_.string_length.fixed) {
      keys.emplace_back("max-cstring-length");
    }
    if (model_.depth.fixed && features_.depth > model_.depth.value) {
      keys.emplace_back("max-non-nil-ptr-depth");
    }
    keys.emplace_back("run.time");
    return absl::StrJoin(keys, " or ");
  }

  std::vector<uint32_t> OpenLabels() const {
    std::vector<uint32_t> open;
    for (int label = 1; label <= host_.unit().labels_size(); ++label) {
      if (host_.IsOpen(label)) open.push_back(label);
    }
    return open;
  }

  static std::vector<uint32_t> Slice(const std::vector<uint32_t>& all, size_t first, size_t most) {
    return {all.data() + first, all.data() + std::min(first + most, all.size())};
  }

  absl::Duration Patience() const { return std::max(kLeastPatience, host_.TimeLeft() / 2); }

  const plugin::Host& host_;
  const Options& options_;
  const InputModel& model_;
  const Features features_;
  Driver driver_;
  Prover prover_;
};

}  // namespace

absl::Status Search(const plugin::Host& host, const Options& options) {
  const absl::StatusOr<Sources> sources = WriteSources(host);
  if (!sources.ok()) return sources.status();
  return Rounds(host, options, *sources).Run();
}

}  // namespace seacoral::cbmc

#include "lib/c/mutants/notice.h"

#include <algorithm>
#include <array>
#include <functional>

#include "lib/c/replay/call_text.h"
#include "seacoral/model/bits.h"

namespace seacoral {
namespace {

using Check = Outcome::Check;

// An exported test has no sanitizers. It sees these through a signal, its time limit, or the checks
// of its allocator.
constexpr std::array kSeenFaults = {"invalid-memory-address",
                                    "division-by-zero",
                                    "abort",
                                    "assertion-failure",
                                    "timeout",
                                    "stack-overflow",
                                    "double-free",
                                    "bad-free",
                                    "heap-buffer-overflow",
                                    "oracle-failure"};

int SignOfBits(const std::string& bits) {
  const absl::int128 value = ToInteger(bits, true);
  return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
}

bool ValuesHold(const Outcome& expected, const Outcome& seen) {
  const std::set<std::reference_wrapper<const Check>, std::less<Check>> all(seen.checks.begin(),
                                                                            seen.checks.end());
  const auto holds = [&](const Check& check) {
    if (check.place.is_sign) {
      Check value = {check.place};
      value.place.is_sign = false;
      const auto found = all.lower_bound(value);
      return found != all.end() && found->get().place == value.place &&
             SignOfBits(found->get().bytes) == SignOfBits(check.bytes);
    }
    return check.kind == Check::kNotNull ? !all.contains(static_cast<const Check&>(
                                               Check{check.place, check.type, Check::kNull}))
                                         : all.contains(check);
  };
  return std::ranges::all_of(expected.checks, holds) && std::ranges::all_of(expected.kept, holds);
}

bool CallsHold(const Outcome& expected, const Outcome& seen) {
  const std::vector<std::string> calls = InOrderOf(expected.calls, seen.calls);
  return (expected.has_more_calls || seen.calls.size() == expected.calls.size()) &&
         std::equal(expected.calls.begin(), expected.calls.end(), calls.begin(), MayBeOneCall);
}

bool WritesHold(const Outcome& expected, const Outcome& seen) {
  const auto writes = [](std::vector<Outcome::Access> accesses) {
    std::erase_if(accesses, [](const Outcome::Access& access) { return !access.is_write; });
    return accesses;
  };
  return expected.accesses.empty() || expected.has_more_accesses ||
         std::ranges::is_permutation(writes(expected.accesses), writes(seen.accesses));
}

bool StreamsHold(const Outcome& expected, const Outcome& seen) {
  return std::ranges::all_of(expected.streams, [&](const Outcome::Stream& wanted) {
    return std::ranges::any_of(seen.streams, [&](const Outcome::Stream& stream) {
      return stream.IsSameAs(wanted) && (stream.is_closed || !wanted.is_closed) &&
             (wanted.written.empty() || stream.written == wanted.written);
    });
  });
}

bool WouldFail(const Outcome& expected, const Execution& run) {
  if (!run.is_clean()) return std::ranges::count(kSeenFaults, run.fault.kind()) > 0;
  const Outcome& seen = run.outcome;
  if (expected.varies) return false;
  if (expected.exit_status || seen.exit_status) return expected.exit_status != seen.exit_status;
  return !ValuesHold(expected, seen) || !std::ranges::includes(seen.freed, expected.freed) ||
         (expected.blocks_gained && expected.blocks_gained != seen.blocks_gained) ||
         !CallsHold(expected, seen) || !WritesHold(expected, seen) || !StreamsHold(expected, seen);
}

}  // namespace

std::set<uint32_t> NoticedAmong(Runner& runner, const Instance& test, const Execution& original,
                                const Outcome& expected, const std::vector<uint32_t>& suspects) {
  const auto fails_on = [&](uint32_t mutant) {
    return WouldFail(expected,
                     runner.Run(test, {.observe = true, .like = &original, .mutant = mutant}));
  };
  std::set<uint32_t> noticed;
  // If this build fails the test with no mutant at all, a failure says nothing.
  if (suspects.empty() || fails_on(UINT32_MAX)) return noticed;
  std::ranges::copy_if(suspects, std::inserter(noticed, noticed.end()), fails_on);
  return noticed;
}

}  // namespace seacoral

#include "lib/c/seeds/calls.h"

#include <algorithm>
#include <map>

#include "lib/c/seeds/call_memory.h"

namespace seacoral {
namespace {

constexpr uint64_t kMostBytesOfObject = 1 << 16;

TestInputs ReadCall(const InputModel& callee, const InputModel& caller,
                    const ReplayServer::Reply& paused, ReplayServer& server, Symbols& symbols) {
  std::map<uint64_t, std::string> peeked;
  const auto at = [&](uint64_t address) -> absl::string_view {
    const auto [known, is_new] = peeked.try_emplace(address);
    if (is_new && address != 0) known->second = server.Peek(address, kMostBytesOfObject).bytes;
    return known->second;
  };
  const auto named = [&](const std::string& name, bool is_parameter) -> absl::string_view {
    if (is_parameter) {
      const auto index =
          std::ranges::find(callee.parameters, name, &Parameter::name) - callee.parameters.begin();
      if (index >= SC_MAX_ARGUMENTS) return "";
      return absl::ClippedSubstr(at(paused.head.result), index * sizeof(uint64_t),
                                 sizeof(uint64_t));
    }
    const auto global = std::ranges::find(caller.globals, name, &Global::identifier);
    // A stub may have used up some of its answers, so only the program's own globals are read.
    if (global == caller.globals.end() || !IsOfProgram(*global)) return "";
    return at(paused.globals[global - caller.globals.begin()]);
  };
  const auto function_at = [&](uint64_t address) {
    const std::vector<Symbols::Frame>& frames = symbols.At(address - paused.head.image);
    return frames.empty() ? "" : frames.back().function;
  };
  return InputsOf(CallMemory{named, at, function_at}, callee);
}

}  // namespace

std::vector<TestInputs> CallsOf(const UnitCode& callee, Runner& runner, const Instance& test) {
  std::vector<TestInputs> calls;
  runner.Watch(test, callee.entry.name,
               [&](const ReplayServer::Reply& paused, ReplayServer& server, Symbols& symbols) {
                 calls.push_back(ReadCall(callee.model, runner.model(), paused, server, symbols));
               });
  return calls;
}

}  // namespace seacoral

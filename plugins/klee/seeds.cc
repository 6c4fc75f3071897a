#include "klee/seeds.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "klee/ktest.h"
#include "seacoral/model/wire.h"
#include "seacoral/plugin/harness.h"

namespace seacoral::klee {
namespace {

// KLEE evaluates each branch for every seed on the path.
constexpr size_t kMostReceived = 256;
constexpr size_t kMostOwn = 32;

void Keep(std::deque<std::string>& seeds, const std::string& flat, size_t most) {
  if (std::ranges::count(seeds, flat) == 0) seeds.push_back(flat);
  if (seeds.size() > most) seeds.pop_front();
}

// The longest chain of pointers from the value, taken in the order of the harness.
uint64_t Depth(const TestInputs& inputs, const Value& value, std::set<uint32_t>& seen) {
  uint64_t depth = 0;
  if (const std::optional<Pointer>& pointer = value.pointer) {
    const bool is_fresh = pointer->kind == Pointer::kObject &&
                          pointer->object < inputs.objects.size() &&
                          seen.insert(pointer->object).second;
    depth = 1 + (is_fresh ? Depth(inputs, inputs.objects[pointer->object].value, seen) : 0);
  }
  for (const Value& part : value.parts) depth = std::max(depth, Depth(inputs, part, seen));
  return depth;
}

void Widen(Seeds::Bounds& bounds, const TestInputs& inputs) {
  for (const TestInputs::Object& object : inputs.objects) {
    for (const int bound : {SC_ARRAY_LENGTH, SC_STRING_LENGTH})
      bounds[bound] = std::max(bounds[bound], object.length);
  }
  std::set<uint32_t> seen;
  for (const Value* variables : {&inputs.arguments, &inputs.globals})
    bounds[SC_DEPTH] = std::max(bounds[SC_DEPTH], Depth(inputs, *variables, seen));
}

}  // namespace

bool Seeds::Receive() {
  while (const std::optional<pb::CInputs> inputs = host_.NextSeed()) {
    const absl::StatusOr<std::string> flat = host_.ToFlat(*inputs);
    if (!flat.ok()) continue;
    Keep(received_, *flat, kMostReceived);
    Widen(needed_, ReadInputs(*inputs));
    has_news_ = true;
  }
  return has_news_;
}

void Seeds::AddOwn(const std::string& flat) { Keep(own_, flat, kMostOwn); }

absl::StatusOr<size_t> Seeds::Write(const std::filesystem::path& folder) {
  has_news_ = false;
  std::filesystem::create_directories(folder);
  size_t count = 0;
  for (const std::deque<std::string>* seeds : {&received_, &own_}) {
    for (const std::string& flat : *seeds) {
      const std::filesystem::path path = folder / absl::StrCat(++count, ".ktest");
      if (!(std::ofstream(path, std::ios::binary) << WriteKTest(flat) << std::flush)) {
        return absl::UnavailableError("cannot write " + path.string());
      }
    }
  }
  return count;
}

}  // namespace seacoral::klee

#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_LAYOUT_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_LAYOUT_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "seacoral/model/unit_code.h"
#include "seacoral/model/walk.h"

namespace seacoral::symex {

// A scalar or pointer somewhere in an input.
struct Leaf : Part {
  bool in_union = false;
  std::map<uint32_t, uint64_t> scopes;  // By length: the offset of the struct that it belongs to.
};

// Goes through the leaves of a value, or of a block.
class LeafWalk : public Walk {
 public:
  static constexpr uint64_t kNowhere = UINT64_MAX;

  struct Hooks {
    // The first offset of interest from this one on. Array elements without any are passed over.
    std::function<uint64_t(uint64_t)> next_wanted;
    // The union's member to go into. If not set, all of them.
    std::function<int(const Part&)> choose;
    std::function<void(const Leaf&)> visit;
  };

  LeafWalk(const InputModel& model, Hooks hooks) : Walk(model), hooks_(std::move(hooks)) {}

  void VisitElements(const Part& whole, uint64_t count) override;

 private:
  void VisitLeaf(const Part& part) override;
  void VisitRecord(const Part& part) override;

  const Hooks hooks_;
  Leaf around_;  // What the enclosing structs and unions say of a leaf.
};

// Whether one address can be that of both types, as it can for a struct and its first member.
bool MayCoincide(const InputModel& model, uint32_t a, uint32_t b);

// Whether a pointer to `inner` may point somewhere into an `outer`.
bool MayHold(const InputModel& model, uint32_t outer, uint32_t inner);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_LAYOUT_H_

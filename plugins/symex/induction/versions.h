#ifndef SEACORAL_PLUGINS_SYMEX_INDUCTION_VERSIONS_H_
#define SEACORAL_PLUGINS_SYMEX_INDUCTION_VERSIONS_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "code/code.h"
#include "induction/formula.h"

namespace seacoral::symex::induction {

struct Value {
  Term bits = nullptr;
  ObjectId object = 0;  // What it points into, if that is known.

  bool operator==(const Value&) const = default;
};

// The value of the first way whose choice holds.
Value Choose(Terms* terms, const std::vector<Term>& choices, const std::vector<Value>& values);

// Memory at some point of a run, as the last change to it.
struct Version;

// Makes versions of memory, and reads them. What may have been overwritten reads as any value.
class Versions {
 public:
  // Whether a pointer whose object is not known may lead into this one.
  using IsExposed = std::function<bool(ObjectId)>;

  // What a block has so many bytes in, and so many bits wide. No bits if that is not known.
  using Content = std::function<Value(uint64_t offset, unsigned width)>;

  Versions(Formula* formula, IsExposed is_exposed);
  Versions(const Versions&) = delete;
  Versions& operator=(const Versions&) = delete;
  ~Versions();

  Version* Any();
  Version* Store(Version* before, Value address, Value value);
  Version* StoreBlock(Version* before, Value address, unsigned width, Content content);
  // Anything may be in the object now; for none, in all that are exposed.
  Version* Clobber(Version* before, ObjectId object);
  Version* Join(std::vector<Term> choices, std::vector<Version*> ways);
  Version* EnterLoop(Version* before, Cut* cut, std::set<ObjectId> written);
  // For each of the cut's arrivals after the first.
  static void RepeatLoop(Version* head, Version* latest);

  Value Load(Version* version, Value address, unsigned width);

  // Makes each place that a loop changes and that was read a variable of its cut. Call it last.
  void AddPlacesToCuts();

 private:
  bool MayBeOne(ObjectId a, ObjectId b) const;
  bool MayChange(const Version& version, Value address, unsigned width) const;
  Value Read(Version* version, Value address, unsigned width);
  Version* Add(Version version);

  Formula& formula_;
  const IsExposed is_exposed_;
  std::vector<std::unique_ptr<Version>> versions_;
  absl::flat_hash_map<std::tuple<const Version*, Term, ObjectId, unsigned>, Value> read_;
  std::deque<std::tuple<Version*, Value, Term>> places_;  // A loop's head, an address, its value.
};

}  // namespace seacoral::symex::induction

#endif  // SEACORAL_PLUGINS_SYMEX_INDUCTION_VERSIONS_H_

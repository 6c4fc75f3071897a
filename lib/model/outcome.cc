#include "seacoral/model/outcome.h"

namespace seacoral {

std::string NameOf(const InputModel& model, const Instance& test, const Outcome::Place& place) {
  if (place.root != Outcome::Place::kObject) return Lvalue{place.global, place.path}.LastName();
  const Lvalue pointer = LvalueOf(model, test, test.object(place.object).owner);
  return Lvalue{pointer.root, pointer.path + place.path}.LastName();
}

}  // namespace seacoral

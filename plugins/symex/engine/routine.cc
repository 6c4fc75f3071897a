#include "engine/routine.h"

#include "engine/memory.h"
#include "engine/pointers.h"

namespace seacoral::symex {

std::optional<bool> Conform(Run* run, const std::string& parameters, Arguments* arguments) {
  if (arguments->size() < parameters.size()) return false;
  for (size_t i = 0; i < parameters.size(); ++i) {
    Value& argument = (*arguments)[i];
    const bool is_size = parameters[i] == 'l' && argument.bits->width == 8 * run->pointer_size();
    if (parameters[i] != 'n' && !is_size &&
        argument.bits->width != (parameters[i] == 'i' ? 32 : 64))
      return false;
    if (parameters[i] == 'p') continue;
    const std::optional<Term> number = ToNumber(run, argument);
    if (!number.has_value()) return std::nullopt;
    argument = {is_size ? run->terms.Resize(*number, 64) : *number, 0};
  }
  arguments->resize(parameters.size());
  return true;
}

Term ReadErrno(Run* run) {
  const std::optional<Value> value =
      Assemble(&run->terms, ReadCells(&run->world, &run->state, kErrno, 0, kErrnoSize));
  return value.has_value() ? value->bits : run->AnyValue(32);
}

void WriteErrno(Run* run, Term value) {
  WriteValue(&run->world, &run->state, kErrno, 0, {value, 0});
}

}  // namespace seacoral::symex

#ifndef SEACORAL_LIB_ENGINE_PASS_SOURCE_LABELS_H_
#define SEACORAL_LIB_ENGINE_PASS_SOURCE_LABELS_H_

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "lib/engine/language/project.h"
#include "seacoral/label.h"

namespace seacoral {

// Identifies a label across the units that have it: its file, line, column, function, criterion and
// predicate. The last number tells apart equal ones, as when a macro repeats a condition.
using SourceLabel =
    std::tuple<std::string, uint32_t, uint32_t, std::string, std::string, std::string, uint32_t>;

std::vector<SourceLabel> SourceLabels(const std::vector<Label>& labels);

// Whether the label lies in the unit's own function.
bool IsOwn(const Label& label, const UnitInfo& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_PASS_SOURCE_LABELS_H_

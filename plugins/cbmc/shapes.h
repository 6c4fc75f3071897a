#ifndef SEACORAL_PLUGINS_CBMC_SHAPES_H_
#define SEACORAL_PLUGINS_CBMC_SHAPES_H_

#include <cstdint>
#include <string>

#include "seacoral/model/unit_code.h"

namespace seacoral::cbmc {

// C that defines sc_shape_N, with the layout of the model's type N, and sc_cbmc_block. The harness
// keeps inputs in bytes; CBMC is slow with those, and loses track of pointers among them.
std::string WriteShapes(const InputModel& model);

}  // namespace seacoral::cbmc

#endif  // SEACORAL_PLUGINS_CBMC_SHAPES_H_

#ifndef SEACORAL_EXAMPLES_CLI_HELP_H_
#define SEACORAL_EXAMPLES_CLI_HELP_H_

// What the command says about itself.

#include <string>
#include <vector>

#include "seacoral/config.h"

namespace seacoral::cli {

std::string Help(const std::vector<Option>& options);

std::string ToolList(const std::vector<Tool>& tools);

}  // namespace seacoral::cli

#endif  // SEACORAL_EXAMPLES_CLI_HELP_H_

#ifndef SEACORAL_LIB_API_WORKER_JSON_JOB_H_
#define SEACORAL_LIB_API_WORKER_JSON_JOB_H_

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "seacoral/plugin/abi.h"

namespace seacoral {

// The job and its tests in the JSON of docs/json-lines.md.

nlohmann::json JobJson(const sc_host& host, const sc_plugin& plugin);

// Between an object of values and lines of test data.
std::vector<std::string> LinesOfTest(const nlohmann::json& test);
nlohmann::json TestJson(const std::vector<std::string>& lines);

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_WORKER_JSON_JOB_H_

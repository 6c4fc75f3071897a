#ifndef SEACORAL_LIB_API_WORKER_UNIT_VIEW_H_
#define SEACORAL_LIB_API_WORKER_UNIT_VIEW_H_

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "lib/api/worker/named_inputs.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/abi.h"

namespace seacoral {

// A unit's types, inputs, places and functions as the structs of the ABI. Thread-safe.
class UnitView {
 public:
  // The arguments must outlive it.
  UnitView(const UnitCode& code, const NamedInputs& named);

  const std::vector<sc_input_info>& inputs() const { return inputs_; }
  // Few plugins ask for these, so they are made on first use.
  const std::vector<sc_place_info>& Places();
  const std::vector<sc_function_info>& Functions();

 private:
  void AddFields(const Type& record, std::vector<sc_field>& fields) const;
  void FindPlaces();
  void ReadFunctions();
  const char* Keep(std::string text);

  const UnitCode& code_;
  std::vector<sc_type_info> types_;
  std::deque<std::vector<sc_field>> fields_;
  std::deque<std::vector<sc_enumerator>> enumerators_;
  std::vector<sc_input_info> inputs_;
  std::once_flag has_places_;
  std::vector<sc_place_info> places_;
  std::once_flag has_functions_;
  std::vector<sc_function_info> functions_;
  std::mutex mutex_;  // Guards `texts_`.
  std::deque<std::string> texts_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_WORKER_UNIT_VIEW_H_

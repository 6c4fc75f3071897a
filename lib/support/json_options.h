#ifndef SEACORAL_LIB_SUPPORT_JSON_OPTIONS_H_
#define SEACORAL_LIB_SUPPORT_JSON_OPTIONS_H_

#include "google/protobuf/util/json_util.h"

namespace seacoral {

// Has protobuf print the fields that are zero or empty too.
inline google::protobuf::util::JsonPrintOptions WithEveryField() {
  google::protobuf::util::JsonPrintOptions options;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  return options;
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_JSON_OPTIONS_H_

// The version, errors and bytes.
#include "handles.h"

const char* seacoral_version() {
  static const std::string version = seacoral::Version();
  return version.c_str();
}

const char* seacoral_error_message(const seacoral_error* error) {
  return error != nullptr ? error->message.c_str() : "";
}
int seacoral_error_code(const seacoral_error* error) { return error != nullptr ? error->code : 0; }
void seacoral_error_free(seacoral_error* error) { delete error; }

const char* seacoral_bytes_data(const seacoral_bytes* bytes, size_t* size) {
  if (size != nullptr) *size = bytes != nullptr ? bytes->value.size() : 0;
  return bytes != nullptr ? bytes->value.c_str() : "";
}
void seacoral_bytes_free(seacoral_bytes* bytes) { delete bytes; }

#ifndef SEACORAL_MODEL_TEST_VALUE_H_
#define SEACORAL_MODEL_TEST_VALUE_H_

#include <string>

#include "absl/strings/string_view.h"
#include "seacoral/model/type.h"
#include "seacoral/test.h"

namespace seacoral {

// What a value of test data stands for. With no type, an enumerator is only a name.
TestValue ReadValue(std::string name, absl::string_view text, const Type* type = nullptr);

// The other way, from its kind and value.
std::string ValueText(const TestValue& value);

// Such as "struct node *".
std::string TypeText(const Type& type);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_TEST_VALUE_H_

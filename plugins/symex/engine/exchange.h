#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_EXCHANGE_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_EXCHANGE_H_

#include <map>
#include <string>

#include "engine/inputs.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/value.h"

namespace seacoral::symex {

// Between the engine's inputs and the tests that all analyzers share.

// Another analyzer's test, which gives each input its first value.
class Seed {
 public:
  explicit Seed(TestInputs test) : test_(std::move(test)) {}

  // Null if the test has NULL there.
  const TestInputs::Object* ObjectFor(Inputs* inputs, const Input& pointee) const;

  // The value of the variable that is behind this byte.
  Bits ValueFor(Inputs* inputs, const Input& input, const Input::Byte& byte) const;

 private:
  // Null if the test does not mention the input.
  const seacoral::Value* Given(Inputs* inputs, const Input& input) const;

  const TestInputs test_;
  mutable std::map<ObjectId, const seacoral::Value*> given_;
};

// The test that takes the state's path, if `model` satisfies that and keeps to the bounds.
TestInputs MakeTest(Inputs* inputs, const Code& code, const State& state, const Model& model);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_EXCHANGE_H_

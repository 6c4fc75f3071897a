#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_CLIENT_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_CLIENT_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/value.h"

namespace seacoral::symex {

// Whom the engine works for: the campaign, or a test.
class Client {
 public:
  virtual ~Client() = default;

  virtual bool ShouldStop() = 0;
  virtual bool IsOpen(uint32_t label) = 0;
  // Whether only a run that goes on to fail covers it.
  virtual bool NeedsFault(uint32_t /*label*/) { return false; }
  // Whether anything has changed since the last call.
  virtual bool WaitNews(absl::Duration patience) = 0;
  virtual std::optional<TestInputs> NextSeed() = 0;
  virtual bool ExpectsSeeds() = 0;
  // The tag of an offer whose finding can get no worse a grade.
  virtual std::optional<uint64_t> NextSettledTag() = 0;

  virtual void Offer(const TestInputs& test, uint64_t tag) = 0;
  virtual void Prove(uint32_t label) = 0;
  virtual void Explain(uint32_t label, const std::string& reason) = 0;
};

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_CLIENT_H_

#ifndef SEACORAL_LIB_ENGINE_STORE_STORE_H_
#define SEACORAL_LIB_ENGINE_STORE_STORE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/store/record.pb.h"

namespace seacoral {

// What is kept of one unit from run to run.
struct History {
  std::string fingerprint;  // Of the unit that the records are about; empty if it was never run.
  std::vector<pb::Record> records;
};

// The test that a record holds, if it is of a kind that has one.
inline const pb::Test* TestOf(const pb::Record& record) {
  if (record.has_test()) return &record.test();
  if (record.has_shrunk_test()) return &record.shrunk_test();
  if (record.has_finding()) return &record.finding().test();
  if (record.has_failing_run()) return &record.failing_run().test();
  return record.has_dropped_test() ? &record.dropped_test() : nullptr;
}

// The part of a unit's fingerprint that stays the same when its code or its project only moves.
inline std::string CodeOf(const std::string& fingerprint) {
  return fingerprint.substr(0, fingerprint.find('/'));
}

// Keeps the history of each unit. Each call takes effect whole or not at all. Thread-safe.
class Store {
 public:
  virtual ~Store() = default;

  virtual absl::StatusOr<History> Load(const std::string& entrypoint) = 0;
  virtual absl::Status Replace(const std::string& entrypoint, const History& history) = 0;

  // Adds to a history that Replace has begun.
  virtual absl::Status Append(const std::string& entrypoint, const pb::Record& record) = 0;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_STORE_STORE_H_

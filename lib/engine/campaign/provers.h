#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_PROVERS_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_PROVERS_H_

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "lib/engine/store/record.pb.h"
#include "seacoral/config.h"

namespace seacoral {

// The analyzers whose proofs count: those that are installed, as they were when they made the
// proof, and that no test of the project has refuted. Thread-safe.
class Provers {
 public:
  explicit Provers(const std::vector<Tool>& tools);

  // Its own version, a digest of its file, and the version of any program that it drives.
  std::string VersionOf(const std::string& analyzer) const;

  // Removes the proofs and refutations of analyzers that have changed since, or are gone.
  void DropOutdated(std::vector<pb::Record>& records) const;

  // Takes note of the refutations among these, from any unit.
  void Learn(std::vector<pb::Record> records);
  std::set<std::string> Refuted() const;

  // Changes whenever proofs that counted no longer do.
  std::string Key() const;

 private:
  struct Version {
    std::string plugin;
    std::string program;  // Empty if it drives none, or none is on this machine.
  };

  bool IsCurrent(const std::string& analyzer, const std::string& version) const;

  std::map<std::string, Version> versions_;
  mutable std::mutex mutex_;
  std::set<std::string> refuted_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_PROVERS_H_

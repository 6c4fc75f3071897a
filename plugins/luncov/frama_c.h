#ifndef SEACORAL_PLUGINS_LUNCOV_FRAMA_C_H_
#define SEACORAL_PLUGINS_LUNCOV_FRAMA_C_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "seacoral/kit/program.h"

namespace seacoral::luncov {

absl::StatusOr<plugin::Program> FindFramaC();

// Frama-C at work on one unit, which `lower` has rewritten.
class FramaC {
 public:
  struct Call {
    std::string modules;  // Those of its plugins that are needed.
    std::string file;
    std::vector<std::string> tuning;     // luncov.extra-args override these,
    std::vector<std::string> semantics;  // and not these.
    std::vector<std::string> environment;
    std::function<void(absl::string_view)> on_line;
    std::vector<uint32_t> labels;  // The call is cut short once none of these is open.
  };

  // `sites` has the number of sites of each label that may be proved.
  FramaC(const plugin::Host* host, std::filesystem::path program, std::map<uint32_t, int> sites);

  // False if it was cut short.
  absl::StatusOr<bool> Run(const Call& call) const;

  const plugin::Host& host() const { return host_; }
  int SitesOf(uint32_t label) const { return sites_.contains(label) ? sites_.at(label) : -1; }
  std::vector<uint32_t> OpenLabels() const;
  void Prove(uint32_t label, absl::string_view by);

 private:
  const plugin::Host& host_;
  const std::filesystem::path program_;
  const std::vector<std::string> extra_arguments_;
  std::map<uint32_t, int> sites_;
};

// A quick attempt comes first, so that a deadline finds the easy proofs made.
enum class Effort : uint8_t { kQuick, kThorough };

}  // namespace seacoral::luncov

#endif  // SEACORAL_PLUGINS_LUNCOV_FRAMA_C_H_

#ifndef SEACORAL_LIB_C_REPLAY_SYMBOLS_H_
#define SEACORAL_LIB_C_REPLAY_SYMBOLS_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace llvm::symbolize {
class LLVMSymbolizer;
}  // namespace llvm::symbolize

namespace seacoral {

// Says where in the user's code an address of the replay executable is. It works in our process,
// so the contained one needs no symbolizer.
class Symbols {
 public:
  struct Frame {
    std::string function;
    std::filesystem::path file;
    uint32_t line = 0;
  };

  explicit Symbols(std::filesystem::path executable);
  Symbols(const Symbols&) = delete;
  Symbols& operator=(const Symbols&) = delete;
  ~Symbols();

  // Innermost first; none for code that is not the user's.
  const std::vector<Frame>& At(uint64_t offset);

 private:
  const std::filesystem::path executable_;
  std::unique_ptr<llvm::symbolize::LLVMSymbolizer> symbolizer_;
  std::map<uint64_t, std::vector<Frame>> known_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_REPLAY_SYMBOLS_H_

#ifndef SEACORAL_PLUGINS_SYMEX_CODE_DECODER_H_
#define SEACORAL_PLUGINS_SYMEX_CODE_DECODER_H_

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "code/code.h"
#include "llvm/IR/Module.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::symex {

// A scalar inside a value of some LLVM type.
struct Part {
  llvm::Type* type = nullptr;
  uint64_t offset = 0;
  unsigned width = 0;  // In a register, where every pointer has 64 bits.
};

// Turns a module's constants and globals into a Code's, and keeps the list of functions to decode.
class ModuleDecoder {
 public:
  ModuleDecoder(llvm::Module& module, const UnitCode& unit, const IsModelled& is_modelled);

  absl::StatusOr<Code> Run(bool with_set_up) &&;

  Code& code() { return code_; }
  const llvm::DataLayout& layout() const { return module_.getDataLayout(); }
  unsigned pointer_bits() const { return layout().getPointerSizeInBits(); }
  bool is_modelled(const std::string& name) const { return is_modelled_(name); }

  // Nothing for a type that does not fit in a few registers.
  std::optional<std::vector<Part>> PartsOf(llvm::Type* type) const;
  std::optional<std::vector<Operand>> OperandsOf(const llvm::Constant& constant);
  Operand Number(Bits bits, unsigned width) {
    return Intern({bits, 0, static_cast<uint8_t>(width)});
  }
  // A function that the engine provides under this name.
  Operand Builtin(const std::string& name);
  uint32_t PlaceOf(const llvm::Instruction& instruction);
  // The label of the site that lies `step` entries past this address in a table of labels.
  uint32_t LabelAt(const llvm::Value& address, unsigned step);
  // Takes note of a call that may lead to any function whose address is taken.
  void NoteCall(const llvm::Function* callee);
  // An instruction that is not modelled may call any of those, and the function that it names.
  void NoteUnmodelled(const llvm::Instruction& instruction);

 private:
  ObjectId ObjectOf(const llvm::GlobalValue& global);
  int32_t Root(const Callee& callee);
  Operand Intern(const Constant& constant);
  std::optional<Constant> Scalar(const llvm::Constant& constant);
  bool Deposit(const llvm::Constant& constant, uint64_t offset, Static* into);
  void NoteUses(const llvm::Value& address, Static* of) const;
  void DecodeVariable(const llvm::GlobalVariable& variable, ObjectId id);

  llvm::Module& module_;
  const UnitCode& unit_;
  const IsModelled& is_modelled_;
  Code code_;
  std::map<const llvm::GlobalValue*, ObjectId> objects_;
  std::vector<const llvm::GlobalValue*> pending_;
  std::map<std::tuple<Bits, ObjectId, uint8_t>, Operand> constants_;
  std::map<std::string, uint32_t> places_;
  absl::Status status_;
  bool calls_anything_ = false;
};

// Appends the function's instructions to the code.
void DecodeFunction(llvm::Function& function, uint32_t index, ModuleDecoder* module);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_CODE_DECODER_H_

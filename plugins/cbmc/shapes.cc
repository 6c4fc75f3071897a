#include "cbmc/shapes.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::cbmc {
namespace {

using absl::StrCat;
using absl::Substitute;
using absl::SubstituteAndAppend;

class Shapes {
 public:
  explicit Shapes(const InputModel& model) : model_(model) {}

  // Returns the name of the type's shape.
  std::string Define(uint32_t id) {
    std::string name = StrCat("sc_shape_", id);
    if (defined_.insert(id).second) {
      const std::string declaration = Declare(id, name);
      absl::StrAppend(&text_, "typedef ", declaration, ";\n");
    }
    return name;
  }

  const std::string& text() const { return text_; }

 private:
  std::string Declare(uint32_t id, const std::string& name) {
    const Type& type = model_.types[id];
    const uint64_t size = type.size;
    if (size == 0) return Substitute("unsigned char $0[1]", name);
    switch (type.kind) {
      case Type::kPointer:
        return "void *" + name;
      case Type::kFloat:
        if (size == model_.target.float_size) return "float " + name;
        if (size == model_.target.double_size) return "double " + name;
        break;
      case Type::kBool:
      case Type::kInteger:
      case Type::kEnum:
        return Substitute("$0 __CPROVER_bitvector[$1] $2", type.is_signed ? "signed" : "unsigned",
                          8 * size, name);
      case Type::kArray:
        return Substitute("$0 $1[$2]", Define(type.element), name, type.count);
      case Type::kStruct:
        return Substitute("struct __attribute__((packed)) {$0 } $1", Members(type), name);
      default:
        if (HasPointers(model_, model_.types[id]) && size % model_.target.pointer_size == 0) {
          return Substitute("void *$0[$1]", name, size / model_.target.pointer_size);
        }
    }
    return Substitute("unsigned char $0[$1]", name, size);
  }

  // Bit-fields count as padding.
  std::string Members(const Type& type) {
    std::string text;
    uint64_t end = 0;
    const auto pad_to = [&](uint64_t offset) {
      if (offset > end) SubstituteAndAppend(&text, " unsigned char gap$0[$1];", end, offset - end);
    };
    for (const Type::Field& field : type.fields) {
      const uint64_t size = model_.types[field.type].size;
      if (field.bit_width > 0 || size == 0) continue;
      const uint64_t offset = field.bit_offset / 8;
      pad_to(offset);
      SubstituteAndAppend(&text, " $0 at$1;", Define(field.type), offset);
      end = offset + size;
    }
    pad_to(type.size);
    return text;
  }

  const InputModel& model_;
  std::set<uint32_t> defined_;
  std::string text_;
};

}  // namespace

std::string WriteShapes(const InputModel& model) {
  Shapes shapes(model);
  for (const Parameter& parameter : model.parameters) shapes.Define(parameter.type);
  std::set<uint32_t> pointees;
  for (const Type& type : model.types) {
    if (type.kind == Type::kPointer) pointees.insert(type.element);
  }
  std::string cases;
  for (const uint32_t id : pointees) {
    SubstituteAndAppend(&cases,
                        "  if (type == $0) return __CPROVER_allocate(count * sizeof($1), "
                        "!SC_CBMC_PROVING);\n",
                        id, shapes.Define(id));
  }
  return Substitute("$0static void *sc_cbmc_block(unsigned type, sc_size count) {\n$1}\n",
                    shapes.text(), cases);
}

}  // namespace seacoral::cbmc

#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/unit/harness.h"
#include "seacoral/model/draw_order.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

using absl::StrAppend;
using absl::StrCat;
using absl::Substitute;
using absl::SubstituteAndAppend;

const char* DomainKind(const Type& type) {
  if (type.kind == Type::kBool) return "SC_BOOL";
  if (type.kind == Type::kFloat) return "SC_FLOAT";
  if (!type.enumerators.empty()) return "SC_ENUM";
  return type.is_signed ? "SC_SIGNED" : "SC_UNSIGNED";
}

// Writes each draw as C. Where a test chooses, it writes all the alternatives.
class FillerWriter : public DrawOrder {
 public:
  using DrawOrder::DrawOrder;

  std::string Run() && {
    Add("  sc_object_count = 0;\n");
    for (uint32_t i = 0; i < model_.lengths.size(); ++i) {
      SubstituteAndAppend(
          &declarations_,
          "static struct sc_length sc_length_$0 = {-1, $1u, {SC_LENGTH, 4, 32, $0, 0, 0}};\n", i,
          GreatestLength(model_, i));
      Add("  sc_length_$0.value = -1;\n  sc_length_$0.departs = 0;\n", i);
    }
    DrawInputs();
    return StrCat(declarations_, "\n", definitions_, "\nvoid sc_build_inputs(void) {\n", here_.text,
                  "}\n");
  }

 private:
  // The statements written so far, and the C for the address and the depth of what they fill.
  struct Statements {
    std::string to = "to";
    std::string depth = "depth";
    std::string text;
  };

  void Add(absl::string_view format, const auto&... arguments) {
    SubstituteAndAppend(&here_.text, format, arguments...);
  }

  std::string Written(Statements start, Then write) {
    std::swap(here_, start);
    write();
    std::swap(here_, start);
    return start.text;
  }

  // A statement that fills the part at the address `to`; empty if there is nothing to fill.
  std::string Fill(const Part& part, const std::string& to, const std::string& depth) {
    return Written({to, depth}, [&] { Visit(part); });
  }

  // Each type but a scalar gets a function, since types may be recursive.
  void Visit(const Part& part) override {
    if (IsScalar(TypeOf(part))) return Walk::Visit(part);
    if (!HasValues(model_, TypeOf(part))) return;
    Add(SC_FILLER_PREFIX "$0($1, $2);", part.type, here_.to, here_.depth);
    if (!defined_.insert(part.type).second) return;
    const std::string head = Substitute(
        "static void " SC_FILLER_PREFIX "$0(unsigned char *to, unsigned depth)", part.type);
    StrAppend(&declarations_, head, ";\n");
    const std::string body = Written({}, [&] { Walk::Visit({part.type}); });
    SubstituteAndAppend(&definitions_, "$0 {\n  SC_OPEN(SC_VALUE, $1);\n$2  SC_CLOSE();\n}\n\n",
                        head, part.type, body);
  }

  void DrawDepartures(const std::vector<uint32_t>& lengths) override {
    Add("  SC_OPEN(SC_VALUE, -2);\n  if (sc_choose($0) == $0 - 1) {\n", kDepartureOdds);
    for (const uint32_t length : lengths) Add("    sc_length_$0.departs = sc_choose(2);\n", length);
    Add("  }\n  SC_CLOSE();\n");
  }

  void IfDeparts(uint32_t length, Then departing, Then following) override {
    Add("if (sc_length_$0.departs) { ", length);
    departing();
    Add(" } else { ");
    following();
    Add(" }");
  }

  void AddTarget(const Global& global) override {
    const Pointees pointees = PointeesIn(model_, global);
    Add("  sc_add_object($0(), $1, $2, 0);\n", global.accessor, pointees.count, pointees.type);
  }

  void DrawParameter(uint32_t index) override {
    const Parameter& parameter = model_.parameters[index];
    const std::string fill = Fill({parameter.type}, StrCat("SC_ARGUMENT(", index, ")"), "0");
    const int set_up = FindGlobal(model_, Global::kSetUp);
    const Type::Field* maker =
        set_up >= 0 ? FindField(model_, model_.types[model_.globals[set_up].type], parameter.name)
                    : nullptr;
    if (maker == nullptr) return Add("  $0\n", fill);
    Add("  SC_OPEN(SC_VALUE, -1);\n  if (((unsigned char *)$0())[$1] == 0) { $2 }\n  SC_CLOSE();\n",
        model_.globals[set_up].accessor, maker->bit_offset / 8, fill);
  }

  void DrawGlobal(uint32_t index) override {
    const Global& global = model_.globals[index];
    Add("  SC_OPEN(SC_VALUE, -1);\n  $0{ $1 }\n  SC_CLOSE();\n",
        global.may_keep ? "if (sc_choose(2) == 1) " : "",
        Fill({global.type}, global.accessor + "()", "0"));
  }

  void DrawScalar(const Part& part) override {
    Add("sc_draw_scalars($0, 1, &$1);", here_.to, Domain(part.type, part.bit_width));
  }

  // The length of a block is only known when the harness runs.
  std::string CountOf(const Part& whole, uint64_t count) const {
    return TypeOf(whole).kind == Type::kArray ? StrCat(count) : "count";
  }

  void DrawScalars(const Part& whole, uint64_t count, bool is_text) override {
    AddElements(whole, Substitute("sc_draw_scalars(to, $0, &$1);", CountOf(whole, count),
                                  is_text ? "sc_text_domain" : Domain(TypeOf(whole).element, 0)));
  }

  void DrawEachElement(const Part& whole, uint64_t count) override {
    AddElements(whole,
                Substitute("for (sc_size i = 0; i < $0; i++) { $1 }", CountOf(whole, count),
                           Fill(Element(whole, 0), StrCat("to + i * ", ElementTypeOf(whole).size),
                                here_.depth)));
  }

  void AddElements(const Part& whole, const std::string& statement) {
    TypeOf(whole).kind == Type::kArray
        ? Add("    SC_OPEN(SC_ELEMENTS, SC_NO_LENGTH);\n    $0\n    SC_CLOSE();\n", statement)
        : Add("$0", statement);
  }

  void DrawSize(const Part& part, uint32_t length) override {
    Add("sc_draw_size($0, $1, &sc_length_$2, $3);", here_.to, TypeOf(part).size, length,
        CountsCharacters(model_, length) ? "SC_STRING_LENGTH" : "SC_ARRAY_LENGTH");
  }

  void DrawFunction(const Part& part) override {
    const std::vector<Type::Function>& functions = TypeOf(part).functions;
    Add("  switch (sc_choose($0)) {\n    case 0:$1\n", functions.size() + 1,
        TypeOf(part).non_null ? "" : " SC_SET_FUNCTION(to, 0); break;");
    for (size_t i = 0; i < functions.size(); ++i) {
      SubstituteAndAppend(&declarations_, "void *$0(void);\n", functions[i].accessor);
      Add("    case $0: SC_SET_FUNCTION(to, $1()); break;\n", i + 1, functions[i].accessor);
    }
    Add("  }\n");
  }

  void DrawPlace(const Part& part) override {
    Add("  sc_draw_place(to, &sc_length_$0, $1, $2);\n", *TypeOf(part).likely_length,
        ElementTypeOf(part).size, TypeOf(part).likely_place == Type::kEnd ? 1 : 0);
  }

  void DrawPointer(const Part& part, const Type& type, bool follows) override {
    static constexpr const char* kExtents[] = {"SC_ONE", "SC_SEVERAL", "SC_STRING", "SC_FIXED"};
    const std::string name = StrCat(follows ? "sc_likely_" : "sc_pointer_", part.type);
    SubstituteAndAppend(&declarations_,
                        "static const struct sc_pointer $0 = {$1, $2, $3, $4, $5, $6, $7};\n", name,
                        kExtents[type.extent], type.element, ElementTypeOf(part).size, type.count,
                        type.non_null ? 1 : 0, model_.empty_blocks ? 1 : 0,
                        type.length ? StrCat("&sc_length_", *type.length) : "0");
    Add("  sc_size count = 0;\n  unsigned char *fresh = sc_draw_pointer(to, &$0, depth, &count);\n",
        name);
    if (follows && type.length)
      Add("  sc_length_$0.block = *(unsigned char **)to;\n", *type.length);
    if (type.is_blank) return;
    std::string tag = type.length ? StrCat(*type.length) : "SC_OWN_LENGTH";
    if (type.extent != Type::kSeveral && type.extent != Type::kString) tag = "SC_NO_LENGTH";
    Add("  if (fresh != 0) {\n    to = fresh;\n    SC_OPEN(SC_ELEMENTS, $0);\n    $1\n    "
        "SC_CLOSE();\n  }\n",
        tag, Written({.depth = "depth + 1"}, [&] { DrawElements(part, type, 0); }));
  }

  void DrawMember(const Part& record, const Type::Field& field) override {
    const Part member = record.Member(field);
    if (field.bit_width == 0)
      return Add("  $0\n", Fill(member, StrCat("to + ", field.bit_offset / 8), "depth"));
    Add("  { unsigned char bits[16]; $0 sc_set_bits(to, $1, $2, bits); }\n",
        Fill(member, "bits", "depth"), field.bit_offset, field.bit_width);
  }

  void DrawUnion(const Part& part) override {
    const Type& type = TypeOf(part);
    Add(type.is_tagged ? "  switch (*to = sc_choose(SC_STEPS($1))) {\n#ifdef SC_SETTING_UP\n"
                       : "  __builtin_memset(to, 0, $0);\n  switch (sc_choose($1)) {\n",
        type.size, type.fields.size());
    for (size_t i = 0; i < type.fields.size(); ++i) {
      Add("    case $0:", i);
      DrawMember(part, type.fields[i]);
      Add("      break;\n");
    }
    Add(type.is_tagged ? "#endif\n    default:;\n  }\n" : "  }\n");
  }

  void WithOwnLengths(const Type& record, Then members) override {
    for (const uint32_t length : record.own_lengths) {
      Add("  const long long outer_$0 = sc_length_$0.value;\n  unsigned char *const block_$0 = "
          "sc_length_$0.block;\n  sc_length_$0.value = -1;\n",
          length);
    }
    members();
    for (const uint32_t length : record.own_lengths)
      Add("  sc_length_$0.value = outer_$0;\n  sc_length_$0.block = block_$0;\n", length);
  }

  std::string Domain(uint32_t id, uint32_t width) {
    const Type& type = model_.types[id];
    std::string name = Substitute("sc_domain_$0_$1", id, width);
    if (!domains_.insert(name).second) return name;
    if (!type.enumerators.empty()) {
      StrAppend(&declarations_, "static const long long ", name, "_values[] = {");
      for (const Type::Enumerator& enumerator : type.enumerators)
        StrAppend(&declarations_, static_cast<uint64_t>(enumerator.value), "ull, ");
      declarations_ += "};\n";
    }
    SubstituteAndAppend(&declarations_,
                        "static const struct sc_domain $0 = {$1, $2, $3, $4, $5, $6};\n", name,
                        DomainKind(type), type.size, width > 0 ? width : 8 * type.size, id,
                        type.enumerators.size(), type.enumerators.empty() ? "0" : name + "_values");
    return name;
  }

  Statements here_;
  std::set<uint32_t> defined_;
  std::set<std::string> domains_;
  std::string declarations_;
  std::string definitions_;
};

}  // namespace

std::string WriteFillers(const InputModel& model) { return FillerWriter(model).Run(); }

}  // namespace seacoral

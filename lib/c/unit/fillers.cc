#include "lib/c/unit/fillers.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/unit/types.h"

namespace seacoral {
namespace {

using absl::StrAppend;
using absl::StrCat;
using absl::Substitute;
using absl::SubstituteAndAppend;

const char* DomainKind(const pb::Type& type) {
  if (type.kind() == pb::Type::BOOL) return "SC_BOOL";
  if (type.kind() == pb::Type::FLOAT) return "SC_FLOAT";
  if (!type.enumerators().empty()) return "SC_ENUM";
  return type.is_signed() ? "SC_SIGNED" : "SC_UNSIGNED";
}

}  // namespace

Fillers::Fillers(const pb::InputModel& model) : model_(model) {
  for (int i = 0; i < model.lengths_size(); ++i) {
    SubstituteAndAppend(
        &declarations_,
        "static struct sc_length sc_length_$0 = {-1, $1u, {SC_LENGTH, 4, 32, $0, 0, 0}};\n", i,
        GreatestLength(model, i));
  }
}

std::string Fillers::Start() const {
  std::string text = "  sc_object_count = 0;\n";
  std::string departures;
  for (int i = 0; i < model_.lengths_size(); ++i) {
    SubstituteAndAppend(&text, "  sc_length_$0.value = -1;\n  sc_length_$0.departs = 0;\n", i);
    if (!model_.lengths(i).is_likely()) continue;
    SubstituteAndAppend(&departures, "    sc_length_$0.departs = sc_choose(2);\n", i);
  }
  if (departures.empty()) return text;
  return Substitute(
      "$0  SC_OPEN(SC_VALUE, -2);\n  if (sc_choose($1) == $1 - 1) {\n$2  }\n  SC_CLOSE();\n", text,
      kDepartureOdds, departures);
}

std::string Fillers::Fill(uint32_t id, const std::string& to, const std::string& depth,
                          uint32_t width) {
  const pb::Type& type = model_.types(id);
  if (IsScalar(type)) {
    const auto plain = [&] {
      return Substitute("sc_draw_scalars($0, 1, &$1);", to, Domain(id, width));
    };
    if (IsPlainScalar(type)) return plain();
    const uint32_t length = type.has_length() ? type.length() : type.likely_length();
    const std::string size =
        Substitute("sc_draw_size($0, $1, &sc_length_$2, $3);", to, type.size(), length,
                   CountsCharacters(model_, length) ? "SC_STRING_LENGTH" : "SC_ARRAY_LENGTH");
    if (type.has_length()) return size;
    return Substitute("if (sc_length_$0.departs) { $1 } else { $2 }", length, plain(), size);
  }
  if (!HasValues(model_, type)) return "";
  if (defined_.insert(id).second) Define(id);
  return Substitute("sc_fill_$0($1, $2);", id, to, depth);
}

std::string Fillers::Domain(uint32_t id, uint32_t width) {
  const pb::Type& type = model_.types(id);
  std::string name = Substitute("sc_domain_$0_$1", id, width);
  if (!domains_.insert(name).second) return name;
  std::string enumerators = "0";
  if (!type.enumerators().empty()) {
    enumerators = name + "_values";
    StrAppend(&declarations_, "static const long long ", enumerators, "[] = {");
    for (const pb::Type::Enumerator& enumerator : type.enumerators()) {
      StrAppend(&declarations_, static_cast<uint64_t>(enumerator.value()), "ull, ");
    }
    declarations_ += "};\n";
  }
  SubstituteAndAppend(&declarations_,
                      "static const struct sc_domain $0 = {$1, $2, $3, $4, $5, $6};\n", name,
                      DomainKind(type), type.size(), width > 0 ? width : 8 * type.size(), id,
                      type.enumerators_size(), enumerators);
  return name;
}

std::string Fillers::Elements(const pb::Type& holder, const std::string& count,
                              const std::string& tag, const std::string& depth) {
  const pb::Type& element = model_.types(holder.element());
  std::string body;
  if (holder.extent() == pb::Type::STRING) {
    body = Substitute("sc_draw_scalars(to, $0, &sc_text_domain);", count);
  } else if (IsPlainScalar(element)) {
    body = Substitute("sc_draw_scalars(to, $0, &$1);", count, Domain(holder.element(), 0));
  } else {
    body = Substitute("for (sc_size i = 0; i < $0; i++) { $1 }", count,
                      Fill(holder.element(), StrCat("to + i * ", element.size()), depth));
  }
  return Substitute("SC_OPEN(SC_ELEMENTS, $0);\n    $1\n    SC_CLOSE();", tag, body);
}

std::string Fillers::Block(uint32_t id, bool follows) {
  static constexpr const char* kExtents[] = {"SC_ONE", "SC_SEVERAL", "SC_STRING", "SC_FIXED"};
  const pb::Type type = AsDrawn(model_, model_.types(id), follows);
  const std::string name = StrCat(follows ? "sc_likely_" : "sc_pointer_", id);
  SubstituteAndAppend(&declarations_,
                      "static const struct sc_pointer $0 = {$1, $2, $3, $4, $5, $6, $7};\n", name,
                      kExtents[type.extent()], type.element(), model_.types(type.element()).size(),
                      type.count(), type.non_null() ? 1 : 0, model_.empty_blocks() ? 1 : 0,
                      type.has_length() ? StrCat("&sc_length_", type.length()) : "0");
  std::string tag = "SC_NO_LENGTH";
  if (type.extent() == pb::Type::SEVERAL || type.extent() == pb::Type::STRING) {
    tag = type.has_length() ? StrCat(type.length()) : "SC_OWN_LENGTH";
  }
  std::string text = Substitute(
      "  sc_size count = 0;\n  unsigned char *fresh = sc_draw_pointer(to, &$0, depth, &count);\n",
      name);
  if (follows && type.has_length()) {
    SubstituteAndAppend(&text, "  sc_length_$0.block = *(unsigned char **)to;\n", type.length());
  }
  if (type.is_blank()) return text;
  return Substitute("$0  if (fresh != 0) {\n    to = fresh;\n    $1\n  }\n", text,
                    Elements(type, "count", tag, "depth + 1"));
}

std::string Fillers::PointerBody(uint32_t id) {
  const pb::Type& type = model_.types(id);
  if (!type.has_likely_length()) return Block(id, false);
  const std::string likely =
      type.likely_place() == pb::Type::OWN
          ? Block(id, true)
          : Substitute("  sc_draw_place(to, &sc_length_$0, $1, $2);\n", type.likely_length(),
                       model_.types(type.element()).size(),
                       type.likely_place() == pb::Type::END ? 1 : 0);
  return Substitute("  if (sc_length_$0.departs) {\n$1  } else {\n$2  }\n", type.likely_length(),
                    Block(id, false), likely);
}

std::string Fillers::FunctionBody(const pb::Type& type) {
  std::string body =
      Substitute("  switch (sc_choose($0)) {\n    case 0: SC_SET_FUNCTION(to, 0); break;\n",
                 type.functions_size() + 1);
  for (int i = 0; i < type.functions_size(); ++i) {
    const std::string& accessor = type.functions(i).accessor();
    SubstituteAndAppend(&declarations_, "void *$0(void);\n", accessor);
    SubstituteAndAppend(&body, "    case $0: SC_SET_FUNCTION(to, $1()); break;\n", i + 1, accessor);
  }
  return body + "  }\n";
}

std::string Fillers::Member(const pb::Type::Field& field) {
  if (field.bit_width() == 0) {
    return Fill(field.type(), StrCat("to + ", field.bit_offset() / 8), "depth");
  }
  return Substitute("{ unsigned char bits[16]; $0 sc_set_bits(to, $1, $2, bits); }",
                    Fill(field.type(), "bits", "depth", field.bit_width()), field.bit_offset(),
                    field.bit_width());
}

std::string Fillers::RecordBody(const pb::Type& type) {
  std::string body;
  for (const uint32_t length : type.own_lengths()) {
    SubstituteAndAppend(&body,
                        "  const long long outer_$0 = sc_length_$0.value;\n"
                        "  unsigned char *const block_$0 = sc_length_$0.block;\n"
                        "  sc_length_$0.value = -1;\n",
                        length);
  }
  if (type.kind() == pb::Type::STRUCT) {
    for (const pb::Type::Field& field : type.fields()) StrAppend(&body, "  ", Member(field), "\n");
  } else {
    if (type.is_tagged()) {
      SubstituteAndAppend(&body, "  switch (*to = sc_choose(SC_STEPS($0))) {\n",
                          type.fields_size());
    } else {
      SubstituteAndAppend(&body, "  __builtin_memset(to, 0, $0);\n  switch (sc_choose($1)) {\n",
                          type.size(), type.fields_size());
    }
    if (type.is_tagged()) body += "#ifdef SC_SETTING_UP\n";
    for (int i = 0; i < type.fields_size(); ++i) {
      SubstituteAndAppend(&body, "    case $0: $1 break;\n", i, Member(type.fields(i)));
    }
    body += type.is_tagged() ? "#endif\n    default:;\n  }\n" : "  }\n";
  }
  for (const uint32_t length : type.own_lengths()) {
    SubstituteAndAppend(
        &body, "  sc_length_$0.value = outer_$0;\n  sc_length_$0.block = block_$0;\n", length);
  }
  return body;
}

void Fillers::Define(uint32_t id) {
  const pb::Type& type = model_.types(id);
  const std::string head =
      Substitute("static void sc_fill_$0(unsigned char *to, unsigned depth)", id);
  StrAppend(&declarations_, head, ";\n");
  std::string body;
  if (type.kind() == pb::Type::POINTER) {
    body = type.functions().empty() ? PointerBody(id) : FunctionBody(type);
  } else if (type.kind() == pb::Type::ARRAY) {
    body = StrCat("    ", Elements(type, StrCat(type.count()), "SC_NO_LENGTH", "depth"), "\n");
  } else {
    body = RecordBody(type);
  }
  SubstituteAndAppend(&definitions_, "$0 {\n  SC_OPEN(SC_VALUE, $1);\n$2  SC_CLOSE();\n}\n\n", head,
                      id, body);
}

}  // namespace seacoral

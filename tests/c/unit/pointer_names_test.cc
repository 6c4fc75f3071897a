// What the settings say of pointers, and what is known of library calls.
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/library_calls.h"
#include "lib/support/text.h"
#include "tests/c/unit/fixture.h"

namespace seacoral {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr char kBuffers[] = R"(
    typedef struct buffer { char *data; int size; float scale; } buffer_t;
    int f(buffer_t *in, struct buffer out, char **argv, int *items) { return 0; })";

class PointerNames : public UnitFixture {
 protected:
  // What is stated of `in->data`, `out.data`, `argv[_]` and `items`.
  std::vector<Type::Extent> Extents() {
    const absl::StatusOr<CUnit> unit = Make(kBuffers);
    EXPECT_EQ(Message(unit.status()), "");
    if (!unit.ok()) return {};
    EXPECT_THAT(unit->warnings, IsEmpty());
    const InputModel& model = unit->code.model;
    const auto parameter = [&](int i) { return model.types[model.parameters[i].type]; };
    const auto data = [&](const Type& buffer) { return model.types[buffer.fields[0].type]; };
    const auto stated = [](const Type& type) { return type.is_inferred ? kOne : type.extent; };
    return {stated(data(model.types[parameter(0).element])), stated(data(parameter(1))),
            stated(model.types[parameter(2).element]), stated(parameter(3))};
  }

  std::string Error() { return Message(Make(kBuffers).status()); }

  static constexpr auto kOne = Type::kOne;
  static constexpr auto kSeveral = Type::kSeveral;
  static constexpr auto kString = Type::kString;
};

TEST_F(PointerNames, APathNamesOnePointer) {
  for (const char* name : {"in->data", "in.data", "in[_].data", " in -> data "}) {
    settings_.pointers.strings = {name};
    EXPECT_THAT(Extents(), ElementsAre(kString, kOne, kOne, kOne)) << name;
  }
  for (const char* name : {"argv[_]", "*argv"}) {
    settings_.pointers.strings = {name};
    EXPECT_THAT(Extents(), ElementsAre(kOne, kOne, kString, kOne)) << name;
  }
}

TEST_F(PointerNames, ATypeNamesTheFieldOfEveryStruct) {
  for (const char* name : {"{struct buffer}.data", "{buffer_t}.data", "{struct  buffer}->data"}) {
    settings_.pointers.arrays = {name};
    EXPECT_THAT(Extents(), ElementsAre(kSeveral, kSeveral, kOne, kOne)) << name;
  }
}

TEST_F(PointerNames, AMappingImpliesAnArray) {
  settings_.pointers.size_mappings = {"items:out.size"};
  EXPECT_THAT(Extents(), ElementsAre(kOne, kOne, kOne, kSeveral));
}

TEST_F(PointerNames, WarnsOfNamesThatMatchNothing) {
  settings_.pointers.arrays = {"itmes"};
  settings_.pointers.size_mappings = {"{struct buffer}:data:sise"};
  settings_.pointers.non_null = {"out.size"};
  settings_.project.ignored_globals = {"absent"};
  ASSERT_OK_AND_ASSIGN(const CUnit unit, Make(kBuffers));
  std::vector<std::string> warnings;
  warnings.reserve(unit.warnings.size());
  for (const Warning& warning : unit.warnings)
    warnings.push_back(warning.text + warning.suggestion);
  EXPECT_THAT(warnings,
              ElementsAre(AllOf(HasSubstr("treat-pointer-as-array"), HasSubstr("mean `items'")),
                          AllOf(HasSubstr("matches no size"), HasSubstr("mean `size'")),
                          HasSubstr("non-null: `out.size' matches no pointer"),
                          HasSubstr("there is no global `absent'")));
}

TEST_F(PointerNames, RefusesWhatCannotBeMeant) {
  for (const char* name : {"", "in->", "argv[0]", "{struct buffer", "{}.data", "a b"}) {
    settings_.pointers = {.arrays = {name}};
    EXPECT_THAT(Error(), HasSubstr(Quoted(name) + " is not a pointer name"));
  }
  settings_.pointers = {.size_mappings = {"items"}};
  EXPECT_THAT(Error(), HasSubstr("is neither pointer:size nor"));
  settings_.pointers = {.size_mappings = {"items:out.scale"}};
  EXPECT_THAT(Error(), HasSubstr("the size is not an integer"));
  settings_.pointers = {.strings = {"items"}};
  EXPECT_THAT(Error(), HasSubstr("does not point to characters"));
}

TEST(LibraryCalls, OnlyKnownFunctionsStayInTheProcess) {
  for (const char* name : {"strlen", "memcpy", "isdigit", "sqrtf", "cosl", "__builtin_clz"}) {
    EXPECT_TRUE(StaysInProcess(name)) << name;
  }
  for (const char* name : {"unlink", "stream_open", "issue_command", "memcached_set", "sc_send"}) {
    EXPECT_FALSE(StaysInProcess(name)) << name;
  }
}

}  // namespace
}  // namespace seacoral

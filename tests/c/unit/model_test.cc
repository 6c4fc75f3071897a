// Pointer names, the flat form and literals.
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/c/unit/bits.h"
#include "lib/c/unit/flat.h"
#include "lib/c/unit/instance.h"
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
  std::vector<pb::Type::Extent> Extents() {
    const absl::StatusOr<CUnit> unit = Make(kBuffers);
    EXPECT_EQ(Message(unit.status()), "");
    if (!unit.ok()) return {};
    EXPECT_THAT(unit->warnings, IsEmpty());
    const pb::InputModel& model = unit->code.model();
    const auto parameter = [&](int i) { return model.types(model.parameters(i).type()); };
    const auto data = [&](const pb::Type& buffer) { return model.types(buffer.fields(0).type()); };
    const auto stated = [](const pb::Type& type) {
      return type.is_inferred() ? kOne : type.extent();
    };
    return {stated(data(model.types(parameter(0).element()))), stated(data(parameter(1))),
            stated(model.types(parameter(2).element())), stated(parameter(3))};
  }

  std::string Error() { return Message(Make(kBuffers).status()); }

  static constexpr auto kOne = pb::Type::ONE;
  static constexpr auto kSeveral = pb::Type::SEVERAL;
  static constexpr auto kString = pb::Type::STRING;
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
  EXPECT_THAT(unit.warnings,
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

using Flat = UnitFixture;

TEST_F(Flat, ATestSurvivesItsFlatForm) {
  ASSERT_OK_AND_ASSIGN(const CUnit unit, MakeEveryKind());
  const pb::InputModel& model = unit.code.model();
  EXPECT_TRUE(rc::check([&] {
    const absl::StatusOr<pb::CInputs> test = FromFlat(model, WithinBounds(model, *FlatBytes()));
    RC_ASSERT(test.ok());
    const absl::StatusOr<std::string> flat = ToFlat(model, *test);
    RC_ASSERT(flat.ok());
    const absl::StatusOr<pb::CInputs> again = FromFlat(model, *flat);
    RC_ASSERT(again.ok());
    RC_ASSERT(again->DebugString() == test->DebugString());
    RC_ASSERT(ToFlat(model, *again).value_or("") == *flat);
  }));
}

TEST_F(Flat, ATestSurvivesEditsToTheCode) {
  ASSERT_OK_AND_ASSIGN(const CUnit before, Make("void f(char gone, signed char kept) {}"));
  ASSERT_OK_AND_ASSIGN(const CUnit after, Make("void f(long kept, int *added) {}"));
  ASSERT_OK_AND_ASSIGN(const pb::CInputs test, FromFlat(before.code.model(), "\x01\xFE"));
  ASSERT_OK_AND_ASSIGN(const Instance instance, Instantiate(after.code.model(), test));
  EXPECT_EQ(Summarize(after.code.model(), instance), "kept = -2, added = NULL");
}

TEST_F(Flat, RefusesATestPastABoundThatTheUserSet) {
  settings_.pointers = {.max_array_length = 2, .arrays = {"p"}};
  ASSERT_OK_AND_ASSIGN(const CUnit unit, Make("void f(char *p) {}"));
  EXPECT_EQ(Message(FromFlat(unit.code.model(), "\x01\x02").status()), "");
  EXPECT_THAT(Message(FromFlat(unit.code.model(), "\x01\x03").status()),
              HasSubstr("max-ptr-array-length"));
}

// The edges of each integer and floating-point format, then pseudo-random bits.
std::vector<std::string> SampleBits(size_t size) {
  std::vector<std::string> samples;
  for (const char fill : {'\0', '\xFF'}) {
    for (const char* top : {"\x01\x01", "\xFF\x7F", "\x80\x7F", "\xF0\x7F", "\xF8\xFF"}) {
      samples.push_back((std::string(16, fill) + top).substr(18 - size));
    }
    samples.emplace_back(size, fill);
    samples.push_back(std::string(size - 1, fill) + '\x80');
  }
  rc::Random random;
  for (int i = 0; i < (size == 1 ? 256 : 40); ++i) {
    samples.push_back(
        FromInteger(size == 1 ? i : absl::MakeInt128(random.next(), random.next()), size));
  }
  return samples;
}

using Literals = UnitFixture;

TEST_F(Literals, ReadBackAsTheSameBitsWithBothCompilers) {
  ASSERT_OK_AND_ASSIGN(
      const CUnit unit,
      Make("void f(char a, signed char b, unsigned char c, _Bool d, short e, int g, unsigned h, "
           "long i, unsigned long j, __int128 k, unsigned __int128 l, float m, double n, "
           "long double o) {}"));
  std::string body;
  for (const pb::Parameter& parameter : unit.code.model().parameters()) {
    const pb::Type& type = unit.code.model().types(parameter.type());
    const bool is_extended = type.kind() == pb::Type::FLOAT && type.size() == 16;
    for (const std::string& sample : SampleBits(type.size())) {
      const std::string bits = Normalize(type, 0, sample);
      absl::SubstituteAndAppend(&body, "{ $0 v = $1; SC_CHECK(!memcmp(&v, $2, $3)); }\n",
                                type.spelling().prefix(), Literal(type, bits), CStringLiteral(bits),
                                is_extended ? 10 : type.size());
    }
  }
  scratch_.Write("b.c",
                 absl::StrCat("#include <stdlib.h>\n#include <string.h>\n#include \"test.h\"\n",
                              "void sc_fail(const char* format, ...) { exit(format != 0); }\n",
                              "int main(void) {\n", body, "}\n"));
  const std::string support = SEACORAL_SOURCE_DIR "/lib/c/export/suite_files";
  for (const char* compiler : {"gcc", SEACORAL_CLANG}) {
    const Completed built =
        scratch_.Run({compiler, "-Wall", "-Wextra", "-Werror", "-I", support, "b.c",
                      support + "/checks.c", "-Wl,--wrap=free,--wrap=realloc", "-lm"});
    ASSERT_TRUE(built.exit.ok()) << built.output;
    const Completed ran = scratch_.Run({"./a.out"});
    EXPECT_TRUE(ran.exit.ok()) << ran.output;
  }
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

// The flat form and literals, on the models of real units.

#include "seacoral/model/flat.h"

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/support/files.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/literals.h"
#include "seacoral/model/test_notation.h"
#include "seacoral/model/wire.h"
#include "tests/c/unit/fixture.h"

namespace seacoral {
namespace {

using ::testing::HasSubstr;

using Flat = UnitFixture;

TEST_F(Flat, ATestSurvivesItsFlatForm) {
  ASSERT_OK_AND_ASSIGN(const CUnit unit, MakeEveryKind());
  const InputModel& model = unit.code.model;
  EXPECT_TRUE(rc::check([&] {
    const absl::StatusOr<Instance> drawn =
        InstantiateFlat(model, WithinBounds(model, *FlatBytes()));
    RC_ASSERT(drawn.ok());
    const absl::StatusOr<Instance> test = InstantiateStored(model, Serialize(drawn->inputs));
    RC_ASSERT(test.ok());
    const absl::StatusOr<Instance> again = InstantiateFlat(model, test->flat);
    RC_ASSERT(again.ok());
    RC_ASSERT(Serialize(again->inputs) == Serialize(drawn->inputs));
    RC_ASSERT(Instantiate(model, again->inputs).value_or(Instance()).flat == test->flat);
  }));
}

TEST_F(Flat, ATestSurvivesEditsToTheCode) {
  ASSERT_OK_AND_ASSIGN(const CUnit before, Make("void f(char gone, signed char kept) {}"));
  ASSERT_OK_AND_ASSIGN(const CUnit after, Make("void f(long kept, int *added) {}"));
  ASSERT_OK_AND_ASSIGN(const Instance test, InstantiateFlat(before.code.model, "\x01\xFE"));
  ASSERT_OK_AND_ASSIGN(const Instance instance, Instantiate(after.code.model, test.inputs));
  EXPECT_EQ(Summarize(after.code.model, instance), "kept = -2, added = NULL");
}

TEST_F(Flat, RefusesATestPastABoundThatTheUserSet) {
  settings_.pointers = {.max_array_length = 2, .arrays = {"p"}};
  ASSERT_OK_AND_ASSIGN(const CUnit unit, Make("void f(char *p) {}"));
  EXPECT_EQ(Message(InstantiateFlat(unit.code.model, "\x01\x02").status()), "");
  EXPECT_THAT(Message(InstantiateFlat(unit.code.model, "\x01\x03").status()),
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
  for (const Parameter& parameter : unit.code.model.parameters) {
    const Type& type = unit.code.model.types[parameter.type];
    const bool is_extended = type.kind == Type::kFloat && type.size == 16;
    for (const std::string& sample : SampleBits(type.size)) {
      const std::string bits = Normalize(type, 0, sample);
      absl::SubstituteAndAppend(&body, "{ $0 v = $1; SC_CHECK(!memcmp(&v, $2, $3)); }\n",
                                type.spelling.prefix, Literal(type, bits), CStringLiteral(bits),
                                is_extended ? 10 : type.size);
    }
  }
  scratch_.Write("b.c",
                 absl::StrCat("#include <stdlib.h>\n#include <string.h>\n#include \"sc_suite.h\"\n",
                              "void sc_fail(const char* file, int line, const char* format, ...) { "
                              "exit(file || line || format); }\n",
                              "int main(void) {\n", body, "}\n"));
  const std::string support = PrivateDirectory() / "suite";
  for (const char* compiler : {"gcc", SEACORAL_CLANG}) {
    const Completed built =
        scratch_.Run({compiler, "-Wall", "-Wextra", "-Werror", "-I", support, "b.c",
                      support + "/checks.c", support + "/call_log.c", "-lm"});
    ASSERT_TRUE(built.exit.ok()) << built.output;
    const Completed ran = scratch_.Run({"./a.out"});
    EXPECT_TRUE(ran.exit.ok()) << ran.output;
  }
}

}  // namespace
}  // namespace seacoral

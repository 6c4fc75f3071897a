// What ReadProgram says of a program, without running it.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "tests/c/program/fixture.h"

namespace seacoral {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

// "LINE: PREDICATE" for each site but those that negate the one before.
std::vector<std::string> Labels(const SourceFile& file) {
  std::vector<std::string> labels;
  for (const Site& site : file.sites) {
    if (site.predicate[0] == '!') continue;
    labels.push_back(absl::StrCat(site.place.line, ": ", site.predicate));
  }
  return labels;
}

std::string Spelled(const Spelling& spelling) { return spelling.prefix + "x" + spelling.suffix; }

template <typename T>
const T& Named(const std::vector<T>& items, const std::string& name) {
  return items.at(std::ranges::find(items, name, &T::name) - items.begin());
}

using LabelsTest = ProgramFixture;

constexpr char kThreeDecisions[] = R"(int f(int a, int b) {
  if (!a) return 0;
  while (a > 9) a--;
  return 0 <= a && b;
})";

TEST_F(LabelsTest, CountsFollowTheCriterion) {
  for (const auto& [name, count] : {std::pair{"branch", 8}, {"dc", 6}, {"CC", 8}, {"Empty", 0}}) {
    options_.criteria = {name};
    EXPECT_THAT(Read(kThreeDecisions).sites, SizeIs(count)) << name;
  }
}

TEST_F(LabelsTest, SeveralCriteriaShareOneSourceOrder) {
  options_.criteria = {"dc", "cc", "DC"};
  std::vector<std::string> sites;
  for (const Site& site : Read(kThreeDecisions).sites) {
    sites.push_back(site.criterion + " " + site.predicate);
  }
  EXPECT_THAT(sites, ElementsAre("DC !a", "DC !(!a)", "CC a", "CC !a", "DC a > 9", "DC !(a > 9)",
                                 "CC a > 9", "CC !(a > 9)", "DC 0 <= a && b", "DC !(0 <= a && b)",
                                 "CC 0 <= a", "CC !(0 <= a)", "CC b", "CC !b"));
}

TEST_F(LabelsTest, CasesAndNestedDecisionsAreInSourceOrder) {
  EXPECT_THAT(Labels(Read(R"(int g(int); int f(int x, int y) {
    switch (x & 7) {
      case 'a': if (g(y ? 1 : 2) && x) return 1;
      case 1 ... 3: switch (y) { default: case -1: break; }
      case 9 ... 8: break;
    }
    return 0; })")),
              ElementsAre("3: (x & 7) == 'a'", "3: g(y ? 1 : 2)", "3: y", "3: x",
                          "4: 1 <= (x & 7) && (x & 7) <= 3", "4: y matches no case", "4: y == -1",
                          "2: (x & 7) matches no case"));
}

TEST_F(LabelsTest, PredicatesAreAsTheUserWroteThem) {
  EXPECT_THAT(
      Labels(Read(R"(#include <ctype.h>
    #include <stddef.h>
    #define BOTH(a, b) (a > 0 && b > 0)
    #define CHECK(c) if (c) return 1
    int f(char *p, int n) {
      CHECK(p == NULL);
      CHECK(isdigit(*p));
      CHECK(BOTH(n, p[1]));
      if (n + /* why */
          1 == 2) return 2;
      return 0; })")),
      ElementsAre("6: p == NULL", "7: isdigit(*p)", "8: n > 0", "8: p[1] > 0", "9: n + 1 == 2"));
}

TEST_F(LabelsTest, LeavesOutConstantAndUnevaluatedCode) {
  EXPECT_THAT(Labels(Read(R"(int table[2] = {1 ? 2 : 3};
    int f(int x, int n) {
      static int once = 1 && 2;
      const int debug = 0;
      do { } while (0);
      for (;;) if (debug && x) break; else if (x || debug) break;
      switch (sizeof x) { case 4: x++; }
      x += sizeof(x ? 1 : 2) + _Generic(x, int: 1, default: x && n) + (1 ? 2 : x && n);
      __typeof__(x ? 1 : 2) y = __builtin_constant_p(x && n);
      int sized[n > 0 ? n : 1];
      int same[4] = {[0 ... 3] = y ? 1 : 2};
      return sizeof sized; })")),
              ElementsAre("6: x", "10: n > 0", "11: y"));
}

TEST_F(LabelsTest, LeavesOutAnnotationsAndSystemMacros) {
  const SourceFile file = Read(R"(#include <assert.h>
    #include <sys/param.h>
    #include <seacoral/annots.h>
    #define ID(x) x
    #define EITHER(a, b) (a || b)
    int limit, g(void);
    int f(int a, int b) {
      assert(EITHER(a, limit)); ID(assert(a && b)); sc_assume(a ? b : g()); sc_assert(a || b);
      return MIN(a, 3) + (a && b); })");
  EXPECT_THAT(Labels(file), ElementsAre("9: a", "9: b"));
  EXPECT_THAT(file.functions.at(0).uses.read, ElementsAre("limit"));
  EXPECT_TRUE(file.functions.at(0).uses.called.contains("g"));
}

using FilesTest = ProgramFixture;

TEST_F(FilesTest, SystemHeaderIsTheUsersIfGivenOrIfItDefinesTheEntryPoint) {
  const auto header = scratch_.Write("system/lib.h", "\nstatic int g(int x) { return x ? 1 : 2; }");
  options_.build.flags = {"-isystem", header.parent_path()};
  const std::string code = "#include <lib.h>\nint f(int x) { return g(x); }";
  EXPECT_THAT(Read(code).sites, IsEmpty());

  options_.files.insert(options_.files.begin(), header);
  ASSERT_OK_AND_ASSIGN(const Program program, ReadProgram(options_));
  ASSERT_THAT(program.files, SizeIs(1));
  ASSERT_THAT(program.files[0].sites, SizeIs(2));
  EXPECT_EQ(program.files[0].sites[0].place, (Place{header, 2, 30}));

  options_.entrypoint = "g";
  EXPECT_THAT(Read(code).sites, SizeIs(2));
}

TEST_F(FilesTest, HeaderIsAUnitOnlyIfNothingIncludesIt) {
  options_.files = {scratch_.Write("part.h", "static T g(T x) { return x ? 1 : 2; }"),
                    scratch_.Write("whole.h", "typedef int T;\n#include \"part.h\"")};
  ASSERT_OK_AND_ASSIGN(const Program program, ReadProgram(options_));
  ASSERT_THAT(program.files, SizeIs(1));
  EXPECT_EQ(program.files[0].path, options_.files[1]);
  EXPECT_THAT(program.files[0].sites, SizeIs(2));
}

TEST_F(FilesTest, FixturesComeLastWithNoLabelsAndIdsDiffer) {
  options_.fixtures = {scratch_.Write("x/a.c", "int n; void init(void) { if (n) n = 0; }")};
  ASSERT_OK_AND_ASSIGN(const Program program, TryRead(kThreeDecisions));
  ASSERT_THAT(program.files, SizeIs(2));
  EXPECT_TRUE(program.files[1].is_fixture);
  EXPECT_THAT(program.files[1].sites, IsEmpty());
  EXPECT_NE(program.files[0].id, program.files[1].id);
}

using ErrorsTest = ProgramFixture;

TEST_F(ErrorsTest, NameTheirCauseAndPrintNothing) {
  testing::internal::CaptureStderr();
  EXPECT_THAT(Message(TryRead("int f(void) {\n  return 1 +;\n}").status()),
              HasSubstr("a.c:2:13: error: expected expression"));
  options_.build.flags = {"-fno-such-flag"};
  EXPECT_THAT(Message(TryRead("int x;").status()), HasSubstr("-fno-such-flag"));
  options_.build.flags = {"-v", "-H", "-Wall", "-Werror", "-lm"};
  EXPECT_TRUE(TryRead("#include <stddef.h>\n#pragma message \"hi\"\nstatic int unused;").ok());
  options_.files = {scratch_.path() / "absent.c"};
  EXPECT_THAT(Message(ReadProgram(options_).status()), HasSubstr("absent.c"));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(ErrorsTest, Criteria) {
  options_.criteria = {"brnach"};
  EXPECT_THAT(Message(TryRead("").status()), HasSubstr("did you mean `branch'"));
}

TEST_F(ErrorsTest, CustomLabelThatAssigns) {
  const std::string code =
      "#include <seacoral/custom-labels.h>\nvoid f(int a) { sc_label(a = 1); }";
  EXPECT_TRUE(TryRead(code).ok());
  options_.criteria = {"custom"};
  EXPECT_THAT(Message(TryRead(code).status()), HasSubstr("a.c:2: the label `a = 1' assigns"));
}

TEST_F(ErrorsTest, BadAssumptions) {
  options_.entrypoint = "f";
  options_.assumptions = {"a > 0", "c < 3"};
  EXPECT_THAT(Message(TryRead(kThreeDecisions).status()),
              AllOf(HasSubstr("project.assume:2:1"), HasSubstr("undeclared identifier 'c'")));
  options_.assumptions = {"a = 1"};
  EXPECT_THAT(Message(TryRead(kThreeDecisions).status()), HasSubstr("must not assign"));
}

using DeclarationsTest = ProgramFixture;

TEST_F(DeclarationsTest, Parameters) {
  const SourceFile file = Read(R"(#include <stdint.h>
    void f(int, const int *, int *, const uint8_t *, int (*)(char *, ...), int (*)[])
        __attribute__((nonnull(3)));
    void f(const int n, const int a[n], int b[4], const uint8_t c[static 2],
           int (*d)(char *, ...), int e[][n]) {})");
  std::vector<std::string> seen;
  for (const FunctionParameter& p : file.functions.at(0).parameters) {
    seen.push_back(absl::StrCat(Spelled(p.declared.spelling), " ", p.declared.elements, p.length,
                                p.is_array ? " array" : "", p.non_null ? " non-null" : ""));
  }
  EXPECT_THAT(seen, ElementsAre("int x 0", "const int *x 0n array", "int *x 4 array non-null",
                                "const uint8_t *x 2 array non-null", "int (*x)(char *, ...) 0",
                                "int (*x)[] 0 array"));
  EXPECT_EQ(Spelled(file.functions[0].parameters[3].declared.pointee), "uint8_t x");
}

TEST_F(DeclarationsTest, Records) {
  const SourceFile file = Read(R"(typedef struct node {
      const struct node *next; const char tag[3]; int : 2; unsigned flag : 3;
      union { _Atomic long n; enum { LOW = -1, HIGH } level; }; short rest[];
    } node_t;
    node_t head;)");
  const uint32_t index = file.globals.at(0).type;
  const Type& node = file.types.at(index);
  EXPECT_EQ(Spelled(node.spelling), "node_t x");
  EXPECT_THAT(node.names, ElementsAre("struct node", "node_t"));
  ASSERT_EQ(node.fields.size(), 5);
  const auto type_of = [&](const Type& record, int i) {
    return file.types.at(record.fields[i].type);
  };
  EXPECT_EQ(type_of(node, 0).element, index);
  EXPECT_EQ(Spelled(type_of(node, 0).spelling), "const node_t *x");
  EXPECT_TRUE(node.fields[1].is_const);
  EXPECT_EQ(Spelled(type_of(node, 1).spelling), "char x[3]");
  EXPECT_EQ(node.fields[2].bit_offset, 90);
  EXPECT_EQ(node.fields[2].bit_width, 3);
  const Type anonymous = type_of(node, 3);
  EXPECT_EQ(anonymous.kind, Type::kUnion);
  EXPECT_EQ(anonymous.spelling.prefix, "");
  EXPECT_EQ(type_of(anonymous, 0).kind, Type::kInteger);
  EXPECT_EQ(type_of(anonymous, 1).enumerators[0].value, -1);
  EXPECT_EQ(type_of(node, 4).kind, Type::kArray);
  EXPECT_EQ(type_of(node, 4).count, 0);
}

TEST_F(DeclarationsTest, OpaqueTypes) {
  const SourceFile file = Read(R"(#include <pthread.h>
    #include <stdio.h>
    #include <stdlib.h>
    extern struct hidden hidden; FILE stream; pthread_mutex_t lock; _Complex float z;
    _BitInt(7) odd; div_t pair; struct tm date; __int128 wide; struct _mine { int _x; } mine;)");
  std::vector<std::string> opaque;
  for (const GlobalVariable& global : file.globals) {
    if (file.types[global.type].kind == Type::kOpaque) opaque.push_back(global.name);
  }
  EXPECT_THAT(opaque, ElementsAre("hidden", "stream", "lock", "z", "odd"));
  EXPECT_EQ(file.types[Named(file.globals, "hidden").type].size, 0);
  EXPECT_EQ(file.types[Named(file.globals, "wide").type].size, 16);
}

TEST_F(DeclarationsTest, Globals) {
  const SourceFile file = Read(R"(#include <stdio.h>
    extern FILE *stdin; int late[]; extern const int outside; static volatile int port;
    int late[3] = {1}; int f(void); int (*hook)(void) = f;
    int f(void) { extern int inner; static int own; return inner + own; })");
  ASSERT_THAT(file.globals, SizeIs(5));
  EXPECT_EQ(file.types[Named(file.globals, "late").type].count, 3);
  const GlobalVariable& outside = Named(file.globals, "outside");
  EXPECT_TRUE(outside.is_const && !outside.is_defined && outside.accessor.empty());
  const GlobalVariable& port = Named(file.globals, "port");
  EXPECT_TRUE(port.is_static && port.is_volatile && port.is_defined && !port.has_initializer);
  EXPECT_THAT(Named(file.globals, "hook").uses.addressed, ElementsAre("f"));
  EXPECT_FALSE(Named(file.globals, "inner").at_file_scope);
}

TEST_F(DeclarationsTest, Uses) {
  const SourceFile file = Read(R"(int r, w, both, *p, table[2], out[2], passed[2], kept, unused;
    struct { int x; } s; int take(int *); void drop(int *);
    int twice(int x) { return 2 * x; }
    int f(int (*g)(int)) {
      static int *keep = &kept;
      int local __attribute__((cleanup(drop))) = sizeof unused;
      w = r; both++; *p = table[1]; out[0] = s.x = take(passed);
      g = twice;
      return __builtin_expect(g(1), 0); })");
  const Uses& uses = Named(file.functions, "f").uses;
  EXPECT_THAT(uses.read, ElementsAre("both", "kept", "p", "passed", "r", "table"));
  EXPECT_THAT(uses.written, ElementsAre("both", "kept", "out", "passed", "s", "w"));
  EXPECT_THAT(uses.called, ElementsAre("drop", "take"));
  EXPECT_THAT(uses.addressed, ElementsAre("twice"));
  EXPECT_THAT(uses.indirect, ElementsAre(Named(file.functions, "twice").signature));
}

TEST_F(DeclarationsTest, OpeningAsserts) {
  const SourceFile file = Read(R"(#include <assert.h>
    #include <seacoral/annots.h>
    int ready;
    void f(int *p, int n) {
      assert(p != 0 &&
             ready);
      int half = n / 2;
      sc_assume(n < 9);
      assert(half > 0);
      sc_assert(n > 1);
      n--;
      assert(n != 5);
    })");
  std::vector<std::string> seen;
  for (const OpeningAssert& found : file.functions.at(0).opening_asserts) {
    seen.push_back(absl::StrCat(found.first_line, "-", found.last_line, " ", found.condition));
  }
  EXPECT_THAT(seen, ElementsAre("5-6 p != 0 && ready", "10-10 n > 1"));
}

}  // namespace
}  // namespace seacoral

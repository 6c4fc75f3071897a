#include "lib/c/export/dialect.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"

namespace seacoral {
namespace {

constexpr Dialect kPlain = {
    .extension = ".c",
    .includes = "#include \"sc_suite.h\"\n",
    .fixture = "",
    .head = "SC_TEST($0)\n{\n",
    .statements = {"$0", "SC_CHECK($0);", "SC_CHECK_INT($0, $1);", "SC_CHECK_INT($0, $1);",
                   "SC_CHECK_UINT($0, $1);", "SC_CHECK_UINT($0, $1);", "SC_CHECK_UINT($0, $1);",
                   "SC_CHECK_TEXT($0, $1);", "SC_CHECK_SAME($0, $1);", "SC_CHECK($0 == NULL);",
                   "SC_CHECK($0 != NULL);", "SC_CHECK_BYTES($0, $2, $1);",
                   "SC_CHECK_ARRAY($0, $2, $1);"},
    .list_head = "const struct sc_test sc_tests[] = {\n",
    .list_entry = "    SC_ENTRY($0),\n",
    .list_end = "    SC_END,\n};\n",
    .has_main = false};

constexpr Dialect kUnity = {
    .extension = ".c",
    .includes = "#include \"unity.h\"\n#include \"sc_suite.h\"\n#include \"sc_unity.h\"\n",
    .fixture =
        "\nvoid setUp(void) { sc_set_up_unity(); }\nvoid tearDown(void) { sc_tear_down(); }\n",
    .head = "void $0(void)\n{\n",
    .statements = {"$0", "TEST_ASSERT_TRUE($0);", "TEST_ASSERT_EQUAL_INT($1, $0);",
                   "TEST_ASSERT_EQUAL_INT64($1, $0);", "TEST_ASSERT_EQUAL_UINT($1, $0);",
                   "TEST_ASSERT_EQUAL_UINT64($1, $0);", "TEST_ASSERT_EQUAL_HEX32($1, $0);",
                   "TEST_ASSERT_EQUAL_STRING($1, $0);", "TEST_ASSERT_EQUAL_PTR($1, $0);",
                   "TEST_ASSERT_NULL($0);", "TEST_ASSERT_NOT_NULL($0);",
                   "TEST_ASSERT_EQUAL_MEMORY($1, $0, $2);",
                   "TEST_ASSERT_EQUAL_MEMORY_ARRAY((($3[$2])$1), $0, sizeof($3), $2);"},
    .list_head =
        "#ifdef SC_WITH_MAIN /* Ceedling writes its own. */\n"
        "int main(int argc, char **argv)\n{\n    UNITY_BEGIN();\n",
    .list_entry = "    RUN_TEST_IF_CHOSEN($0);\n",
    .list_end = "    return UNITY_END() != 0 || Unity.NumberOfTests == 0;\n}\n#endif\n"};

constexpr Dialect kCmocka = {
    .extension = ".c",
    .includes = "#include \"sc_cmocka.h\"\n",
    .fixture = "",
    .head = "static void $0(void **sc_state)\n{\n    SC_START(sc_state);\n",
    .statements = {"$0", "assert_true($0);", "assert_int_equal($0, $1);",
                   "assert_int_equal($0, $1);", "assert_int_equal($0, $1);",
                   "assert_int_equal($0, $1);", "assert_int_equal($0, $1);",
                   "assert_string_equal($0, $1);", "assert_ptr_equal($0, $1);", "assert_null($0);",
                   "assert_non_null($0);", "assert_memory_equal($0, $1, $2);",
                   "assert_memory_equal($0, (($3[$2])$1), $2 * sizeof($3));"},
    .list_head = "int main(int argc, char **argv)\n{\n    struct CMUnitTest tests[] = {\n",
    .list_entry = "        SC_UNIT_TEST($0),\n",
    .list_end =
        "    };\n    return sc_run_group(tests, sizeof tests / sizeof *tests, argc, argv);\n}\n"};

constexpr Dialect kGtest = {
    .extension = ".cc",
    .includes = "#include \"sc_gtest.h\"\n",
    .fixture = "\nusing $1_test = SeaCoralTest;\n",
    .head = "TEST_F($1_test, $0)\n{\n",
    .statements = {"$0", "EXPECT_TRUE($0);", "EXPECT_EQ($0, $1);", "EXPECT_EQ($0, $1);",
                   "EXPECT_EQ($0, $1);", "EXPECT_EQ($0, $1);", "EXPECT_EQ($0, $1);",
                   "ASSERT_STREQ($0, $1);", "EXPECT_EQ((const void *)$0, (const void *)($1));",
                   "EXPECT_EQ($0, nullptr);", "ASSERT_NE($0, nullptr);",
                   "EXPECT_EQ(Bytes($0, $2), Bytes($1, $2));",
                   "EXPECT_EQ(Elements($0, $2), Expected($2, $1));"},
    .list_head = "",
    .list_entry = "",
    .list_end = "int main(int argc, char **argv) { return sc_run_all_tests(argc, argv); }\n"};

}  // namespace

const Dialect& PlainDialect() { return kPlain; }

const Dialect& DialectOf(const std::string& format) {
  if (format == "unity") return kUnity;
  if (format == "cmocka") return kCmocka;
  return format == "gtest" ? kGtest : kPlain;
}

std::string BodyText(const Dialect& dialect, const std::vector<TestLines>& paragraphs) {
  std::string body;
  for (const TestLines& statements : paragraphs) {
    if (!statements.empty() && !body.empty()) body += "\n";
    for (const TestLine& one : statements) {
      const std::string text = absl::Substitute(dialect.statements[one.kind], one.code,
                                                one.expected, one.count, one.element);
      absl::StrAppend(&body, "    ", absl::StrReplaceAll(text, {{"\n", "\n        "}}), "\n");
    }
  }
  return body + "}\n";
}

}  // namespace seacoral

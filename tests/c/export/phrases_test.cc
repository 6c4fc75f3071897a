#include "lib/c/export/phrases.h"

#include <string>
#include <utility>

#include "gtest/gtest.h"

namespace seacoral {
namespace {

TEST(Phrases, AConditionIsPutInWords) {
  const std::pair<const char*, const char*> examples[] = {
      {"r->count == r->cap", "count_is_cap"},
      {"!(len + 2 > room)", "len_plus_2_is_at_most_room"},
      {"!(UART->SR & TX_READY)", "sr_lacks_tx_ready"},
      {"!(a < 0 || b != 1)", "a_is_at_least_0_and_b_is_1"},
      {"text[i] == ','", "text_is_comma"},
      {"p->state matches no case", "state_matches_no_case"},
      {"digits[0] == 0uL", "digits_is_0"},
      {"(*input)[0] == '/'", "input_is_slash"},
      {"!node->next", "next_is_null"},
      {"!is_open(door)", "is_open_is_false"}};
  for (const auto& [code, phrase] : examples) EXPECT_EQ(PhraseOfCondition(code, {"next"}), phrase);
}

TEST(Phrases, AnyTextGivesPartOfAnIdentifier) {
  for (const char* code :
       {"", "(", ")", "'", "\"\\", "a ==", "== a", "é > 1", "((int)*p)", "- -"}) {
    const std::string phrase = PhraseOfCondition(code, {});
    EXPECT_EQ(phrase.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_"), std::string::npos)
        << code;
  }
}

}  // namespace
}  // namespace seacoral

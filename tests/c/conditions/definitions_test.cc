// Random decisions are labelled, compiled and run. What they meet is compared with a brute-force
// reading of each criterion's definition.

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "tests/c/program/fixture.h"

namespace seacoral {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr int kFormulas = 40;
constexpr int kMostConditions = 5;
constexpr int kSamples = 120;

// T, F, or - where a condition's value is not known.
using Row = std::string;

struct Node {
  char op;  // & | ! 0 1, or c for a condition.
  int condition = 0;
  std::vector<Node> operands;
};

char Letter(bool value) { return value ? 'T' : 'F'; }

Row With(Row row, size_t condition, bool value) {
  row[condition] = Letter(value);
  return row;
}

// Evaluates as C does, and copies what it reads to `seen`. An unknown condition reads as false.
bool Evaluate(const Node& node, const Row& row, Row& seen) {
  const auto operand = [&](int i) { return Evaluate(node.operands[i], row, seen); };
  if (node.op == '&') return operand(0) && operand(1);
  if (node.op == '|') return operand(0) || operand(1);
  if (node.op == '!') return !operand(0);
  if (node.op != 'c') return node.op == '1';
  seen[node.condition] = Letter(row[node.condition] == 'T');
  return row[node.condition] == 'T';
}

struct UnitUnderTest {
  Row Path(const Row& row) const {
    Row seen(row.size(), '-');
    Evaluate(formula, row, seen);
    return seen;
  }

  bool Outcome(const Row& row) const {
    Row seen = row;
    return Evaluate(formula, row, seen);
  }

  bool IsActive(const Row& row, size_t i) const {
    return Outcome(With(row, i, true)) != Outcome(With(row, i, false));
  }

  // Whether some values of the unknown conditions give that outcome.
  bool MayGive(const Row& row, bool outcome) const {
    const Row path = Path(row);
    for (size_t i = 0; i < row.size(); ++i) {
      if (row[i] != '-' || path[i] == '-') continue;
      return MayGive(With(row, i, true), outcome) || MayGive(With(row, i, false), outcome);
    }
    return Outcome(row) == outcome;
  }

  // What may be known of a run: all but the skipped conditions that have side effects.
  Row Known(const Row& row) const {
    Row known = Path(row);
    for (size_t i = 0; i < row.size(); ++i) {
      if (!has_effect[i]) known[i] = row[i];
    }
    return known;
  }

  std::string Code(const Node& node) const {
    const auto operand = [&](int i) { return Code(node.operands[i]); };
    if (node.op == '!') return "!" + operand(0);
    if (node.op == '0' || node.op == '1') return {node.op};
    if (node.op != 'c') return absl::Substitute("($0 $1$1 $2)", operand(0), node.op, operand(1));
    return absl::Substitute(has_effect[node.condition] ? "get(x >> $0 & 1)" : "(x & 1u << $0)",
                            node.condition);
  }

  Node formula;
  std::vector<bool> has_effect;
  std::vector<Row> rows;
};

std::vector<Row> Completions(const Row& row) {
  const size_t unknown = row.find('-');
  if (unknown == Row::npos) return {row};
  std::vector<Row> all = Completions(With(row, unknown, true));
  for (const Row& more : Completions(With(row, unknown, false))) all.push_back(more);
  return all;
}

Node RandomFormula(int first, int count, std::mt19937& random) {
  Node node = {'c', first};
  const auto binary = [&] { return random() % 2 == 0 ? '&' : '|'; };
  if (count > 1) {
    const int left = 1 + static_cast<int>(random() % (count - 1));
    node = {
        binary(),
        0,
        {RandomFormula(first, left, random), RandomFormula(first + left, count - left, random)}};
  }
  if (random() % 16 == 0) node = {binary(), 0, {node, {random() % 2 == 0 ? '0' : '1'}}};
  return random() % 4 == 0 ? Node{'!', 0, {node}} : node;
}

std::vector<UnitUnderTest> RandomSubjects() {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  std::vector<UnitUnderTest> subjects;
  for (int i = 0; i < kFormulas; ++i) {
    const int count = 1 + i % kMostConditions;
    UnitUnderTest& subject = subjects.emplace_back(UnitUnderTest{RandomFormula(0, count, random)});
    for (int c = 0; c < count; ++c) subject.has_effect.push_back(random() % 3 == 0);
    subject.rows = Completions(Row(count, '-'));
  }
  return subjects;
}

// (a || b) && (c || d) && ..., on rows that make it true and rows that differ from those in one.
UnitUnderTest ProductOfSums(int sums) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto sum = [](int i) { return Node{'|', 0, {{'c', 2 * i}, {'c', 2 * i + 1}}}; };
  UnitUnderTest subject = {sum(0), std::vector<bool>(size_t{2} * sums)};
  for (int i = 1; i < sums; ++i) subject.formula = {'&', 0, {subject.formula, sum(i)}};
  while (subject.rows.size() < kSamples) {
    Row row;
    for (int i = 0; i < sums; ++i) row += std::array{"TT", "TF", "FT"}[random() % 3];
    subject.rows.push_back(row);
    subject.rows.push_back(With(row, random() % row.size(), false));
  }
  return subject;
}

// What one subject's function did.
struct Observed {
  std::vector<uint32_t> labels;          // Its sites that are no goals.
  std::vector<std::set<uint32_t>> hits;  // By row.
};

class DefinitionsTest : public ProgramFixture {
 protected:
  // What a run says of each label, in order.
  using Single = std::vector<bool> (*)(const UnitUnderTest&, const Row& full, const Row& known);
  // Whether two runs are a pair for a condition. The decision is true in the first alone.
  using Double = bool (*)(const UnitUnderTest&, size_t condition, const Row& first,
                          const Row& second);

  std::vector<Observed> Observe(const std::string& criterion) {
    std::string code = "int get(int x) { return x; }\n";
    std::string calls;
    for (size_t i = 0; i < subjects_.size(); ++i) {
      const UnitUnderTest& subject = subjects_[i];
      absl::SubstituteAndAppend(&code, "int f$0(unsigned x) { return $1 ? 1 : 0; }\n", i,
                                subject.Code(subject.formula));
      for (const Row& row : subject.rows) {
        uint32_t bits = 0;
        for (size_t c = 0; c < row.size(); ++c) bits |= (row[c] == 'T' ? 1U : 0U) << c;
        absl::SubstituteAndAppend(&calls, "if (f$0($1) != $2) return 1; putchar(10);\n", i, bits,
                                  subject.Outcome(row) ? 1 : 0);
      }
    }
    options_.criteria = {criterion};
    file_ = Read(code);
    const std::vector<std::string> lines = absl::StrSplit(Run(calls), '\n');
    std::vector<Observed> observed(subjects_.size());
    for (uint32_t site = 0; site < file_.sites.size(); ++site) {
      if (!file_.sites[site].is_goal)
        observed[file_.sites[site].function - 1].labels.push_back(site);
    }
    size_t line = 0;
    for (size_t i = 0; i < subjects_.size(); ++i) {
      observed[i].hits.resize(subjects_[i].rows.size());
      for (std::set<uint32_t>& hits : observed[i].hits) {
        for (const auto word : absl::StrSplit(lines.at(line++), ' ', absl::SkipEmpty())) {
          uint32_t site = 0;
          if (absl::SimpleAtoi(word, &site)) hits.insert(site);
        }
      }
    }
    return observed;
  }

  std::string Run(const std::string& calls) {
    std::string table;
    for (size_t site = 0; site < file_.sites.size(); ++site) absl::StrAppend(&table, site, ",");
    scratch_.Write("labelled.c",
                   absl::StrCat("int printf(const char *, ...), putchar(int);\n",
                                "#define SC_HIT(l) (void)printf(\"%u \", l)\n", file_.labelled,
                                "\nconst unsigned sc_labels_", file_.id, "[] = {", table,
                                "};\n#undef main\n", "int main(void) {", calls, "}"));
    const Completed built = scratch_.Run(
        {SEACORAL_CLANG, "-fuse-ld=lld", "-I" SEACORAL_SOURCE_DIR "/include", "labelled.c"});
    EXPECT_TRUE(built.exit.ok()) << built.output;
    const Completed ran = scratch_.Run({scratch_.path() / "a.out"});
    EXPECT_TRUE(ran.exit.ok()) << "a decision has changed its outcome";
    return ran.output;
  }

  void Check(const std::string& criterion, Single meets) {
    const std::vector<Observed> observed = Observe(criterion);
    for (size_t i = 0; i < subjects_.size(); ++i) {
      const UnitUnderTest& subject = subjects_[i];
      for (size_t r = 0; r < subject.rows.size(); ++r) {
        const Row known = subject.Known(subject.rows[r]);
        std::vector<bool> expected;
        for (const Row& full : Completions(known)) {
          const std::vector<bool> met = meets(subject, full, known);
          expected.resize(met.size());
          for (size_t l = 0; l < met.size(); ++l) expected[l] = expected[l] || met[l];
        }
        std::vector<bool> actual;
        for (const uint32_t site : observed[i].labels) {
          actual.push_back(observed[i].hits[r].contains(site));
        }
        ASSERT_EQ(actual, expected) << subject.Code(subject.formula) << " on " << known;
      }
    }
  }

  // `strictly` is what pairings that are no fallback must mean.
  void CheckPairs(const std::string& criterion, Double is_pair, Double strictly) {
    const std::vector<Observed> observed = Observe(criterion);
    for (size_t i = 0; i < subjects_.size(); ++i) {
      SCOPED_TRACE(subjects_[i].Code(subjects_[i].formula));
      ASSERT_EQ(observed[i].labels.size(), subjects_[i].has_effect.size());
      int pairs = 0;
      for (size_t c = 0; c < observed[i].labels.size() && !HasFailure(); ++c) {
        CheckCondition(subjects_[i], observed[i], c, is_pair, strictly, pairs);
      }
      if (subjects_[i].rows.size() == kSamples) EXPECT_GT(pairs, 10);
    }
  }

  std::vector<UnitUnderTest> subjects_ = RandomSubjects();

 private:
  // The pairings of which a run meets one side. What is shown for that side must be true of it.
  std::set<size_t> Halves(const Site& objective, const UnitUnderTest& subject, const Row& row,
                          const std::set<uint32_t>& hits) const {
    std::set<size_t> halves;
    for (size_t p = 0; p < objective.pairings.size(); ++p) {
      for (const bool outcome : {true, false}) {
        const pb::Label::Pairing& pairing = objective.pairings[p];
        for (const uint32_t goal : outcome ? pairing.firsts() : pairing.seconds()) {
          if (!hits.contains(goal)) continue;
          halves.insert(p);
          EXPECT_EQ(subject.Outcome(row), outcome) << row;
          const std::string& shown = file_.sites[goal].predicate;
          for (size_t c = 0; c < row.size(); ++c) {
            EXPECT_TRUE(shown.at(c) == '?' || shown[c] == row[c] ||
                        shown[c] == subject.Path(row)[c])
                << shown << " for " << row;
          }
        }
      }
    }
    return halves;
  }

  void CheckCondition(const UnitUnderTest& subject, const Observed& observed, size_t condition,
                      Double is_pair, Double strictly, int& pairs) const {
    const Site& objective = file_.sites[observed.labels[condition]];
    const std::vector<Row>& rows = subject.rows;
    std::vector<std::set<size_t>> halves;
    for (size_t r = 0; r < rows.size(); ++r) {
      ASSERT_FALSE(observed.hits[r].contains(observed.labels[condition]));
      halves.push_back(Halves(objective, subject, rows[r], observed.hits[r]));
    }
    for (size_t a = 0; a < rows.size(); ++a) {
      if (!subject.Outcome(rows[a])) continue;
      for (size_t b = 0; b < rows.size(); ++b) {
        if (rows[a][condition] == rows[b][condition] && halves[b].empty()) continue;
        if (subject.Outcome(rows[b])) continue;
        bool paired = false;
        bool paired_strictly = false;
        for (const size_t p : halves[a]) {
          paired |= halves[b].contains(p);
          paired_strictly |= halves[b].contains(p) && !objective.pairings[p].is_fallback();
        }
        pairs += paired ? 1 : 0;
        const auto holds = [&](Double rule) {
          return rows[a][condition] != rows[b][condition] &&
                 rule(subject, condition, rows[a], rows[b]);
        };
        ASSERT_EQ(std::pair(paired, paired_strictly), std::pair(holds(is_pair), holds(strictly)))
            << "condition " << condition << " on " << rows[a] << " and " << rows[b];
      }
    }
  }

  SourceFile file_;
};

TEST_F(DefinitionsTest, Mcc) {
  Check("MCC", [](const UnitUnderTest& subject, const Row& full, const Row&) {
    std::vector<bool> met;
    met.reserve(subject.rows.size());
    for (const Row& combination : subject.rows) met.push_back(combination == full);
    return met;
  });
}

TEST_F(DefinitionsTest, Ncc) {
  Check("NCC", [](const UnitUnderTest&, const Row& full, const Row&) {
    std::vector<bool> met;
    if (full.size() == 1) met = {full == "T", full == "F"};
    for (size_t i = 0; i < full.size(); ++i) {
      for (size_t j = i + 1; j < full.size(); ++j) {
        for (const char* both : {"TT", "TF", "FT", "FF"})
          met.push_back(Row{full[i], full[j]} == both);
      }
    }
    return met;
  });
}

TEST_F(DefinitionsTest, Gacc) {
  subjects_.push_back(ProductOfSums(10));
  Check("GACC", [](const UnitUnderTest& subject, const Row& full, const Row& known) {
    std::vector<bool> met;
    for (size_t i = 0; i < full.size(); ++i) {
      for (const char value : {'T', 'F'})
        met.push_back(known[i] == value && subject.IsActive(full, i));
    }
    return met;
  });
}

TEST_F(DefinitionsTest, Gicc) {
  subjects_.push_back(ProductOfSums(10));
  Check("GICC", [](const UnitUnderTest& subject, const Row& full, const Row& known) {
    std::vector<bool> met;
    for (size_t i = 0; i < full.size(); ++i) {
      const Row state = {known[i], Letter(subject.Outcome(full))};
      for (const char* wanted : {"TT", "TF", "FT", "FF"}) {
        met.push_back(state == wanted && !subject.IsActive(full, i));
      }
    }
    return met;
  });
}

// In both runs it is evaluated, and flipping it could flip the decision.
bool IsMaskingPair(const UnitUnderTest& subject, size_t i, const Row& first, const Row& second) {
  return std::ranges::all_of(std::array{first, second}, [&](const Row& row) {
    const Row path = subject.Path(row);
    return path[i] != '-' && subject.MayGive(With(path, i, row[i] == 'F'), !subject.Outcome(row));
  });
}

// It is the only difference between the conditions that both runs evaluate.
bool IsLlvmPair(const UnitUnderTest& subject, size_t i, const Row& first, const Row& second) {
  const Row a = subject.Path(first);
  const Row b = subject.Path(second);
  for (size_t c = 0; c < a.size(); ++c) {
    if ((a[c] != '-' && b[c] != '-' && a[c] != b[c]) != (c == i)) return false;
  }
  return true;
}

bool IsCorrelatedPair(const UnitUnderTest& subject, size_t i, const Row& first, const Row& second) {
  const auto is_active = [&](const Row& full) { return subject.IsActive(full, i); };
  return std::ranges::any_of(Completions(subject.Known(first)), is_active) &&
         std::ranges::any_of(Completions(subject.Known(second)), is_active);
}

bool IsRestrictedPair(const UnitUnderTest& subject, size_t i, const Row& first, const Row& second) {
  const std::vector<Row> others = Completions(subject.Known(second));
  return std::ranges::any_of(Completions(subject.Known(first)), [&](const Row& full) {
    return std::ranges::count(others, With(full, i, full[i] == 'F')) > 0;
  });
}

TEST_F(DefinitionsTest, Mcdc) {
  subjects_.push_back(ProductOfSums(7));
  CheckPairs("MCDC", IsMaskingPair, IsLlvmPair);
}

TEST_F(DefinitionsTest, McdcWithTooManyPathsForTheStricterRule) {
  subjects_ = {ProductOfSums(12)};
  CheckPairs("MCDC", IsMaskingPair, IsMaskingPair);
}

TEST_F(DefinitionsTest, Cacc) {
  subjects_.push_back(ProductOfSums(10));
  CheckPairs("CACC", IsCorrelatedPair, IsCorrelatedPair);
}

TEST_F(DefinitionsTest, Racc) { CheckPairs("RACC", IsRestrictedPair, IsRestrictedPair); }

TEST_F(DefinitionsTest, WhatWouldBlowUpIsRefused) {
  const UnitUnderTest subject = ProductOfSums(7);
  for (const char* criterion : {"MCC", "RACC"}) {
    options_.criteria = {criterion};
    const std::string code = "int f(unsigned x) {\n return " + subject.Code(subject.formula) + ";}";
    EXPECT_THAT(Message(TryRead(code).status()),
                AllOf(HasSubstr("a.c:2: "), HasSubstr("14 conditions"),
                      HasSubstr(absl::StrCat(criterion, " takes at most"))));
  }
}

}  // namespace
}  // namespace seacoral

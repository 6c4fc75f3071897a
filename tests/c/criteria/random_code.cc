#include "tests/c/criteria/random_code.h"

#include <map>
#include <random>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace seacoral {
namespace {

constexpr char kAwkward[] =
#include "embedded/awkward.c.inc"
    ;

// What a capital letter may become; `#` parts the choices. The first ends the recursion.
// L is an lvalue, V a variable or a constant, E an integer, F a float, C a condition, S a
// statement. N is a number that is used once. T is an lvalue that is in bounds and not behind
// a null pointer, which UBSan could miss in `++` and `--`.
const std::map<char, const char*>& Grammar() {
  static const std::map<char, const char*> grammar = {
      {'L', "r.wide#T#T#T#T#T#T#T#T#T#T#(&r)->cells[b % 4]#*maybe"},
      {'T',
       "r.wide#a#b#c#d#r.bits#r.narrow#*p#p[1]#cells[V & 3]#cells[k++ & 3]#*same(&a)#"
       "r.cells[note(N, 1)]#(&r)->cells[b % 3]"},
      {'V', "a#a#b#c#d#d#r.bits#r.narrow#*p#cells[2]#1#2#3#-7#255u"},
      {'E',
       "V#note(N, E)#(E + E)#(E - E)#(E\n * V)#(E / (E | 1))#(V % V)#((unsigned)E << (E & 7))#"
       "(V << (V & 3))#(E >> (V & 7))#(- E)#(E ^ E)#(C)#(C ? E : E)#(E ?: V)#(short)E#L#"
       "choices[E & 1](V | 1)#({ int t = E; t + 1; })#*(p + (V & 1))#(long)((__int128)E * V)"},
      {'F', "x#(F + F)#(F * V)#(F / F)#(F - 0.5f)#(- F)"},
      {'C',
       "V#E < E#E <= V#V > E#E >= E#E == V#V != V#F < F#p < &cells[V & 3]#!(C)#C && C#(C || C)#"
       "C && C#(C || C)#(maybe && *maybe > V)#(d != 0 && a / d > 1)"},
      {'S',
       "L ^= V;#L = E;#L += E;#L -= V;#L *= V;#L /= V | 2;#L >>= V & 3;#(T)++;#--T;#x += F;#"
       "p = &cells[V & 1];#if (C) S#if (C) { S }\n else S#{ S\n S }#"
       "for (int i = E & 3; i > 0; i--) S#{ int n = 2; while (n-- && C) { S } }#"
       "{ int n = 2; do { S if (C) continue; S } while (--n); }#if (C) goto out;#"
       "switch (E & 3) { case 1: S case 2: S break; default: S }"}};
  return grammar;
}

class Expander {
 public:
  explicit Expander(uint32_t seed) : random_(seed) {}

  std::string Expand(absl::string_view form, int depth) {
    std::string code;
    for (const char symbol : form) {
      const auto rule = Grammar().find(symbol);
      if (rule == Grammar().end()) {
        code += symbol == 'N' ? absl::StrCat(++numbers_) : std::string(1, symbol);
        continue;
      }
      const std::vector<absl::string_view> choices = absl::StrSplit(rule->second, '#');
      const bool is_free = depth > 0 || symbol == 'V';
      code += Expand(choices[is_free ? random_() % choices.size() : 0],
                     symbol == 'L' ? depth : depth - 1);
    }
    return code;
  }

 private:
  std::mt19937 random_;
  int numbers_ = 0;
};

}  // namespace

std::string RandomCode(uint32_t seed, int functions) {
  Expander expander(seed);
  std::string code;
  std::string names;
  for (int i = 0; i < functions; ++i) {
    absl::StrAppend(&code, "static void f", i, "(PARAMETERS) {\n  LOCALS\n",
                    expander.Expand("  S\n  if (C) S\n  S\n", 3), "out:\n  DIGEST;\n}\n");
    absl::StrAppend(&names, "f", i, ", ");
  }
  absl::StrAppend(&code, "static void (*const functions[])(PARAMETERS) = {", names, "};");
  return absl::StrReplaceAll(kAwkward, {{"/* FUNCTIONS */", code}});
}

}  // namespace seacoral

// The libc models, compiled from their bitcode with "model_" before each name, against glibc.
#include <arpa/inet.h>
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <rapidcheck.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cerrno>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <tuple>
#include <vector>

#include "gtest/gtest.h"

namespace {
int Sign(int value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }
size_t checked_bytes = 0;
constexpr int kGuess = -777777;  // What a model gives where it does not know.
}  // namespace

#define MODEL(name) decltype(name) model_##name

extern "C" {
// What the engine provides.
void* model_malloc(size_t size) { return malloc(size); }
void* model_memcpy(void* to, const void* from, size_t size) { return memcpy(to, from, size); }
void* model_memset(void* to, int byte, size_t size) { return memset(to, byte, size); }
int* model___errno_location() { return &errno; }
int model_sc_symex_order(int difference) { return Sign(difference); }
void model_sc_symex_readable(const void* /*bytes*/, size_t size) { checked_bytes += size; }
int model_sc_symex_in_any_locale(int usual, int /*open*/) { return usual; }
uint64_t model_sc_symex_long_in_any_locale(uint64_t usual, uint64_t /*open*/) { return usual; }
void model_sc_symex_needs_c_locale(int /*holds*/) {}
int model_sc_own_stub_snprintf() { return kGuess; }
int model_sc_own_stub_sscanf() { return kGuess; }
int model_sc_own_stub_strtod() { return kGuess; }
int model_sc_own_stub_qsort() { return kGuess; }

uint64_t model_sc_symex_double_of(uint64_t head, uint64_t digits);
uint64_t model_sc_symex_long_head(uint64_t bits);
uint64_t model_sc_symex_long_digits(uint64_t bits);
MODEL(strlen);
MODEL(strnlen);
MODEL(strcmp);
MODEL(strncmp);
MODEL(strcasecmp);
MODEL(strncasecmp);
MODEL(strcpy);
MODEL(stpcpy);
MODEL(strncpy);
MODEL(strcat);
MODEL(strncat);
MODEL(strspn);
MODEL(strcspn);
MODEL(memcmp);
decltype(memcmp) model_bcmp;
MODEL(strdup);
MODEL(strndup);
MODEL(isalnum);
MODEL(isalpha);
MODEL(isascii);
MODEL(isblank);
MODEL(iscntrl);
MODEL(isdigit);
MODEL(isgraph);
MODEL(islower);
MODEL(isprint);
MODEL(ispunct);
MODEL(isspace);
MODEL(isupper);
MODEL(isxdigit);
MODEL(tolower);
MODEL(toupper);
MODEL(__ctype_b_loc);
MODEL(__ctype_tolower_loc);
MODEL(__ctype_toupper_loc);
MODEL(labs);
MODEL(llabs);
MODEL(atoi);
MODEL(atol);
MODEL(atoll);
MODEL(strtol);
MODEL(strtoll);
MODEL(strtoul);
MODEL(strtoull);
MODEL(htons);
MODEL(htonl);
MODEL(ntohs);
MODEL(ntohl);
MODEL(bsearch);
MODEL(qsort);
MODEL(strtod);
MODEL(snprintf);
MODEL(sscanf);
// Overloaded in C++, or not in every glibc.
int model_abs(int);
char* model_strchr(const char*, int);
char* model_strrchr(const char*, int);
char* model_strstr(const char*, const char*);
char* model_strpbrk(const char*, const char*);
void* model_memchr(const void*, int, size_t);
decltype(strtol) model___isoc23_strtol;
}

namespace seacoral::symex {
namespace {

// Holds bytes just before a page that cannot be read.
class Fenced {
 public:
  Fenced() { mprotect(pages_ + size_, size_, PROT_NONE); }
  ~Fenced() { munmap(pages_, 2 * size_); }

  const char* Bytes(const std::string& bytes) {
    return static_cast<char*>(memcpy(pages_ + size_ - bytes.size(), bytes.data(), bytes.size()));
  }
  const char* Text(const std::string& text) { return Bytes(text + '\0'); }

 private:
  size_t size_ = getpagesize();
  char* pages_ = static_cast<char*>(
      mmap(nullptr, 2 * size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

std::string AnyOf(const std::vector<std::string>& pieces, int most) {
  std::string text;
  for (int count = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, most + 1)); count > 0;
       --count) {
    text += *rc::gen::elementOf(pieces);
  }
  return text;
}

std::string AnyText(int most) { return AnyOf({"a", "a", "b", "A", "[", "{", "\xe1"}, most); }

// Checks a property many times in each of RapidCheck's cases, since these are cheap.
template <typename Property>
bool Holds(Property property) {
  return rc::check([&] {
    for (int i = 0; i < 20; ++i) property();
  });
}

#define SAME(name, ...) RC_ASSERT(static_cast<bool>(model_##name(__VA_ARGS__) == name(__VA_ARGS__)))
#define SAME_SIGN(name, ...) RC_ASSERT(model_##name(__VA_ARGS__) == Sign(name(__VA_ARGS__)))

TEST(LibcModels, SearchAndCompareAsGlibcDoes) {
  Fenced first;
  Fenced second;
  EXPECT_TRUE(Holds([&] {
    const char* a = first.Text(AnyText(6));
    const char* b = second.Text(AnyText(3));
    const int c = b[0] + *rc::gen::element(0, 256);
    const size_t limit = *rc::gen::element(0, 1, 2, 3, 9);
    SAME(strlen, a);
    SAME(strnlen, a, limit);
    SAME(strchr, a, c);
    SAME(strrchr, a, c);
    SAME(strstr, a, b);
    SAME(strspn, a, b);
    SAME(strcspn, a, b);
    SAME(strpbrk, a, b);
    SAME_SIGN(strcmp, a, b);
    SAME_SIGN(strncmp, a, b, limit);
    SAME_SIGN(strcasecmp, a, b);
    SAME_SIGN(strncasecmp, a, b, limit);
    const size_t size = std::min(strlen(a), strlen(b)) + 1;
    SAME(memchr, a, c, size);
    SAME_SIGN(memcmp, a, b, size);
    RC_ASSERT((model_bcmp(a, b, size) == 0) == (memcmp(a, b, size) == 0));
  }));
}

TEST(LibcModels, CopyAsGlibcDoes) {
  Fenced fenced;
  EXPECT_TRUE(Holds([&] {
    const char* from = fenced.Text(AnyText(5));
    const size_t limit = *rc::gen::element(0, 1, 2, 3, 9);
    const std::string start = AnyText(3) + '\0' + std::string(16, '#');
    const auto after = [&](auto copy, auto... rest) {
      std::string to = start;
      const ptrdiff_t result = copy(to.data(), from, rest...) - to.data();
      return std::pair(result, to);
    };
    RC_ASSERT(after(model_strcpy) == after(strcpy));
    RC_ASSERT(after(model_stpcpy) == after(stpcpy));
    RC_ASSERT(after(model_strcat) == after(strcat));
    RC_ASSERT(after(model_strncpy, limit) == after(strncpy, limit));
    RC_ASSERT(after(model_strncat, limit) == after(strncat, limit));
    const auto taken = [](char* copy) {
      std::string text = copy;
      free(copy);
      return text;
    };
    RC_ASSERT(taken(model_strdup(from)) == from);
    RC_ASSERT(taken(model_strndup(from, limit)) == std::string(from).substr(0, limit));
  }));
}

TEST(LibcModels, NeedNoTerminatorWithinALimit) {
  Fenced fenced;
  const char* bytes = fenced.Bytes("abc");
  char to[8] = "";
  EXPECT_EQ(model_strnlen(bytes, 3), 3);
  EXPECT_EQ(model_strncmp(bytes, "abcd", 3), 0);
  EXPECT_EQ(model_strncasecmp(bytes, "ABCD", 3), 0);
  EXPECT_STREQ(model_strncat(model_strncpy(to, bytes, 3), bytes, 3), "abcabc");
  EXPECT_EQ(model_memchr(bytes, 'c', 100), bytes + 2);
  checked_bytes = 0;
  EXPECT_LT(model_memcmp(bytes, "xyz", 3), 0);
  EXPECT_EQ(checked_bytes, 6);
}

TEST(LibcModels, ClassifyAsGlibcDoes) {
  using Class = int (*)(int);
  const std::pair<Class, Class> classes[] = {
      {model_isalnum, isalnum},  {model_isalpha, isalpha}, {model_isascii, isascii},
      {model_isblank, isblank},  {model_iscntrl, iscntrl}, {model_isdigit, isdigit},
      {model_isgraph, isgraph},  {model_islower, islower}, {model_isprint, isprint},
      {model_ispunct, ispunct},  {model_isspace, isspace}, {model_isupper, isupper},
      {model_isxdigit, isxdigit}};
  for (int c = -128; c < 256; ++c) {
    for (const auto& [model, real] : classes) EXPECT_EQ(model(c) != 0, real(c) != 0) << c;
    EXPECT_EQ(model_tolower(c), tolower(c));
    EXPECT_EQ(model_toupper(c), toupper(c));
    EXPECT_EQ((*model___ctype_b_loc())[c], (*__ctype_b_loc())[c]) << c;
    EXPECT_EQ((*model___ctype_tolower_loc())[c], (*__ctype_tolower_loc())[c]);
    EXPECT_EQ((*model___ctype_toupper_loc())[c], (*__ctype_toupper_loc())[c]);
  }
}

// ASan's own version sets the end pointer to garbage if the base is invalid.
#define GLIBC(name) reinterpret_cast<decltype(&(name))>(dlsym(dlopen(LIBC_SO, RTLD_LAZY), #name))

template <typename Convert>
auto Converted(Convert convert, const char* text, int base) {
  char* end = const_cast<char*>(text);
  errno = 0;
  const auto value = convert(text, &end, base);
  return std::tuple(value, end - text, errno);
}

TEST(LibcModels, ReadNumbersAsGlibcDoes) {
  Fenced fenced;
  EXPECT_TRUE(Holds([&] {
    std::string number = AnyOf({" ", "\v", "-", "-", "+"}, 2);
    number += AnyOf({"0", "0x", "0X", "7", "8", "9", "F", "z", "@", "922337203685477580",
                     "1844674407370955161", "5", "6", "fffffffffffffff"},
                    3);
    const char* text = fenced.Text(number);
    const int base = *rc::gen::element(0, 0, 10, 10, 16, 8, 2, 11, 36, 1, 37, -1);
    RC_ASSERT(Converted(model_strtol, text, base) == Converted(GLIBC(strtol), text, base));
    RC_ASSERT(Converted(model_strtoll, text, base) == Converted(GLIBC(strtoll), text, base));
    RC_ASSERT(Converted(model_strtoul, text, base) == Converted(GLIBC(strtoul), text, base));
    RC_ASSERT(Converted(model_strtoull, text, base) == Converted(GLIBC(strtoull), text, base));
    SAME(atoi, text);
    SAME(atol, text);
    SAME(atoll, text);
  }));
}

TEST(LibcModels, TakeABinaryPrefixOnlyFromC23) {
  EXPECT_EQ(Converted(model___isoc23_strtol, "-0b101", 0), std::tuple(-5, 6, 0));
  EXPECT_EQ(Converted(model___isoc23_strtol, "0b2", 2), std::tuple(0, 1, 0));
  EXPECT_EQ(Converted(model___isoc23_strtol, "0b1", 16), std::tuple(0xb1, 3, 0));
  EXPECT_EQ(Converted(model_strtol, "0b101", 0), std::tuple(0, 1, 0));
}

TEST(LibcModels, PrintAsGlibcDoes) {
  EXPECT_TRUE(Holds([&] {
    const std::string letter = *rc::gen::element<std::string>("d", "u", "x", "X", "o", "c", "s");
    const bool is_number = letter != "c" && letter != "s";
    const std::string format =
        "<%" + (is_number ? AnyOf({"-", "0", "+", " ", "#"}, 3) : AnyOf({"-"}, 1)) +
        AnyOf({"1", "7", "12"}, 1) + AnyOf({".", ".0", ".2", ".9"}, letter == "c" ? 0 : 1) +
        AnyOf({"h", "hh", "l", "ll", "z"}, is_number ? 1 : 0) + letter + "%%>";
    const std::string text = AnyText(5);
    const int64_t number = *rc::gen::arbitrary<int64_t>() >> *rc::gen::element(0, 20, 40, 58, 63);
    const auto argument = letter == "s" ? reinterpret_cast<int64_t>(text.c_str()) : number;
    const size_t room = *rc::gen::element(0, 1, 4, 64, 64);
    std::array<char, 64> ours = {};
    std::array<char, 64> theirs = {};
    RC_ASSERT(model_snprintf(ours.data(), room, format.c_str(), argument) ==
              snprintf(theirs.data(), room, format.c_str(), argument));
    RC_ASSERT(ours == theirs);
  }));
}

TEST(LibcModels, ScanAsGlibcDoes) {
  Fenced fenced;
  int compared = 0;
  EXPECT_TRUE(Holds([&] {
    const std::string format = AnyOf({"%d", "%2d", "%hhu", "%lx", "%i", "%o", "%3s", "%s", "%c",
                                      "%[a-c1]", "%4[^ =]", "%*d", "%n", " ", "=", "%%"},
                                     3);
    const char* text =
        fenced.Text(AnyOf({"1", "0", "98", "-", "+", "0x", "a", "f", " ", "=", "%"}, 6));
    std::array<std::array<char, 16>, 3> ours = {};
    auto theirs = ours;
    const int count =
        model_sscanf(text, format.c_str(), ours[0].data(), ours[1].data(), ours[2].data());
    if (count == kGuess) return;
    ++compared;
    RC_ASSERT(count ==
              sscanf(text, format.c_str(), theirs[0].data(), theirs[1].data(), theirs[2].data()));
    RC_ASSERT(ours == theirs);
  }));
  EXPECT_GT(compared, 1000);
}

TEST(LibcModels, ReadDecimalsAsGlibcDoes) {
  Fenced fenced;
  int compared = 0;
  EXPECT_TRUE(Holds([&] {
    const char* text = fenced.Text(AnyOf({"1", "0", "37", "999", ".", "e", "-", "+", " "}, 7));
    char* our_end = nullptr;
    char* their_end = nullptr;
    const double ours = model_strtod(text, &our_end);
    const double theirs = strtod(text, &their_end);
    RC_ASSERT(our_end - text == their_end - text);
    if (ours == kGuess) return;
    ++compared;
    RC_ASSERT(std::bit_cast<uint64_t>(ours) == std::bit_cast<uint64_t>(theirs));
  }));
  EXPECT_GT(compared, 1000);
}

TEST(LibcModels, SortAsGlibcDoes) {
  EXPECT_TRUE(rc::check([](std::vector<std::array<char, 11>> ours) {
    const auto compare = [](const void* a, const void* b) {
      return (*static_cast<const char*>(a) & 7) - (*static_cast<const char*>(b) & 7);
    };
    ours.emplace_back();
    auto theirs = ours;
    model_qsort(ours.data(), ours.size(), sizeof ours[0], compare);
    qsort(theirs.data(), theirs.size(), sizeof theirs[0], compare);
    RC_ASSERT(ours == theirs);
  }));
}

#ifdef __x86_64__
TEST(LibcModels, ConvertLongDoublesAsTheProcessorDoes) {
  const auto holds_for = [](uint64_t bits) {
    const long double value = std::bit_cast<double>(bits);
    std::array<uint64_t, 2> words = {};
    std::memcpy(words.data(), &value, 10);
    return model_sc_symex_long_digits(bits) == words[0] &&
           model_sc_symex_long_head(bits) == words[1] &&
           model_sc_symex_double_of(words[1], words[0]) == bits;
  };
  for (const double special : {0.0, -0.0, HUGE_VAL, -HUGE_VAL, std::nan("")})
    EXPECT_TRUE(holds_for(std::bit_cast<uint64_t>(special))) << special;
  EXPECT_TRUE(rc::check([&](uint64_t seed) {
    const uint64_t bits = seed * 0x9E3779B97F4A7C15;
    RC_PRE(std::isnormal(std::bit_cast<double>(bits)));
    RC_ASSERT(holds_for(bits));
  }));
}
#endif

TEST(LibcModels, ComputeAsGlibcDoes) {
  EXPECT_TRUE(rc::check([](int value, std::vector<char> sorted) {
    RC_PRE(value != INT_MIN);
    SAME(abs, value);
    SAME(labs, value * 0x10000L);
    SAME(llabs, value * 0x10000L);
    SAME(htons, value);
    SAME(ntohs, value);
    SAME(htonl, value);
    SAME(ntohl, value);
    sorted.push_back(0);
    std::sort(sorted.begin(), sorted.end());
    const auto compare = [](const void* a, const void* b) {
      return *static_cast<const char*>(a) - *static_cast<const char*>(b);
    };
    for (const char key : {static_cast<char>(value), sorted[value & (sorted.size() - 1)]}) {
      SAME(bsearch, &key, sorted.data(), sorted.size(), 1, compare);
    }
  }));
}

}  // namespace
}  // namespace seacoral::symex

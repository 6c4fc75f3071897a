// sscanf for integers, characters and words, and strtod for short decimals. They serve tests and no
// proof.
#include "models.h"

enum Scanned { kScanned, kMismatch, kEndOfText, kNotModelled };
enum { kExactDigits = 15, kExactPower = 22, kLongestNumber = 15 };

static void SkipSpace(const char** text) {
  while (IS_SPACE(**text)) ++*text;
}

static void StoreNumber(void* to, int size, unsigned long long value) {
  if (to != NULL) memcpy(to, &value, size);
}

static enum Scanned ScanNumber(const char** text, int width, int base, unsigned long long* value) {
  const char* at = *text;
  const unsigned long long negative = *at == '-';
  if (negative | (*at == '+')) ++at;
  // C libraries differ on a prefix with no digit after it.
  if (base != 10 && base != 8 && at - *text + 1 < width && at[0] == '0' && (at[1] | 0x20) == 'x') {
    if (at - *text + 2 >= width || !IsDigitIn(at[2], 16)) return kNotModelled;
    base = 16;
    at += 2;
  }
  if (base == 0) base = *at == '0' ? 8 : 10;
  const char* first = at;
  for (*value = 0; at - *text < width && IsDigitIn(*at, base); ++at)
    *value = *value * base + DigitValue(*at, base);
  *value = (*value ^ -negative) + negative;
  *text = at;
  return at - first > kLongestNumber ? kNotModelled : at == first ? kMismatch : kScanned;
}

// `set` follows the opening bracket, and `end` is the closing one.
static int IsInSet(unsigned char c, const char* set, const char* end) {
  const int is_negated = *set == '^';
  int is_in = 0;
  for (set += is_negated; set != end; ++set) {
    const int is_range = set[1] == '-' && set + 2 < end && set[0] <= set[2];
    is_in |= BETWEEN(c, (unsigned char)set[0], (unsigned char)set[2 * is_range]);
    set += 2 * is_range;
  }
  return (is_in ^ is_negated) & (c != 0);
}

static enum Scanned ScanText(const char** text, const char** format, int width, char* to) {
  const char letter = **format;
  const char* set = *format + 1;
  if (letter == '[') *format = strchr(set + (*set == '^') + 1, ']');
  if (*format == NULL) return kNotModelled;
  int length = 0;
  for (; length < width; ++length) {
    const char c = (*text)[length];
    if (letter == '[' ? !IsInSet(c, set, *format) : (c == 0) | ((letter == 's') & IS_SPACE(c)))
      break;
    if (to != NULL) to[length] = c;
  }
  *text += length;
  if (to != NULL && letter != 'c' && length > 0) to[length] = 0;
  return length > 0 ? kScanned : kMismatch;
}

static enum Scanned ScanOne(const char** text, const char** format, void* to) {
  int width = TakeCount(format);
  const int size = TakeSize(format);
  const char letter = **format;
  const int is_text = letter == 's' || letter == 'c' || letter == '[';
  if (letter == 0 || (is_text ? size != sizeof(int) : strchr("diuoxX", letter) == NULL))
    return kNotModelled;
  if (width == 0) width = letter == 'c' ? 1 : 1 << 30;
  if (letter != 'c' && letter != '[') SkipSpace(text);
  if (**text == 0) return kEndOfText;
  if (is_text) return ScanText(text, format, width, to);
  unsigned long long value;
  const int base = letter == 'i' ? 0 : letter == 'o' ? 8 : (letter | 0x20) == 'x' ? 16 : 10;
  const enum Scanned scanned = ScanNumber(text, width, base, &value);
  if (scanned == kScanned) StoreNumber(to, size, value);
  return scanned;
}

// As vsscanf, and sets how many characters it has used.
int sc_symex_scan(const char* start, const char* format, __builtin_va_list list, long* used) {
  const int any_count = UNMODELLED(sscanf);
  const char* text = start;
  int count = 0;
  for (; *format != 0; ++format) {
    enum Scanned scanned = kScanned;
    if (IS_SPACE(*format)) {
      SkipSpace(&text);
    } else if (*format != '%' || *++format == '%') {
      if (*format == '%') SkipSpace(&text);
      scanned = *text == 0 ? kEndOfText : *text == *format ? (++text, kScanned) : kMismatch;
    } else if (*format == 'n') {
      StoreNumber(__builtin_va_arg(list, int*), sizeof(int), text - start);
    } else {
      const int is_kept = *format != '*';
      format += !is_kept;
      scanned = ScanOne(&text, &format, is_kept ? __builtin_va_arg(list, void*) : NULL);
      count += is_kept && scanned == kScanned;
    }
    *used = text - start + (scanned == kEndOfText);
    if (scanned == kNotModelled) return any_count;
    if (scanned != kScanned) return scanned == kEndOfText && count == 0 ? -1 : count;
  }
  return count;
}

int vsscanf(const char* text, const char* format, __builtin_va_list list) {
  long used;
  return sc_symex_scan(text, format, list, &used);
}

int sscanf(const char* text, const char* format, ...) {
  WITH_LIST(format, vsscanf(text, format, list));
}
int __isoc99_sscanf(const char* text, const char* format, ...) {
  WITH_LIST(format, vsscanf(text, format, list));
}
int __isoc23_sscanf(const char* text, const char* format, ...) {
  WITH_LIST(format, vsscanf(text, format, list));
}

// Returns how many digits it has added.
static int TakeDigits(const char** text, long long* value) {
  int count = 0;
  for (; IS_DIGIT(**text); ++*text, ++count) *value = (long long)(10ULL * *value + (**text & 0xf));
  return count;
}

// So few digits and so small a power are both exact as doubles, and one operation rounds rightly.
double strtod(const char* text, char** end) {
  const int any_value = UNMODELLED(strtod);
  const char* at = text;
  SkipSpace(&at);
  const int is_negative = *at == '-';
  if (is_negative | (*at == '+')) ++at;
  long long digits = 0;
  long long power = 0;
  int count = TakeDigits(&at, &digits);
  const int fraction = *at == '.' ? (++at, TakeDigits(&at, &digits)) : 0;
  count += fraction;
  if (count > 0 && (*at | 0x20) == 'e' && IS_DIGIT(at[1 + ((at[1] == '-') | (at[1] == '+'))])) {
    const int is_small = at[1] == '-';
    at += 1 + (is_small | (at[1] == '+'));
    if (TakeDigits(&at, &power) > 3) power = 1000;
    if (is_small) power = -power;
  }
  if (end != NULL) *end = (char*)(count > 0 ? at : text);
  if (count == 0) return 0;
  power -= fraction;
  if (count > kExactDigits || llabs(power) > kExactPower) return any_value;
  double scale = 1;
  for (long long i = llabs(power); i > 0; --i) scale *= 10;
  const double value = power < 0 ? (double)digits / scale : (double)digits * scale;
  return is_negative ? -value : value;
}

double atof(const char* text) { return strtod(text, NULL); }

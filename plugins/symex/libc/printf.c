// sprintf and its kin, for integers, characters and strings. They serve tests and no proof.
#include "models.h"

struct Printer {
  char* to;
  size_t room;
  size_t length;
};

struct Conversion {
  int is_left, has_zeros, is_alternate, sign;
  int width, precision;
  int size;  // Of the argument, in bytes.
};

static void Put(struct Printer* printer, char c, int times) {
  for (; times > 0; --times, ++printer->length) {
    if (printer->length + 1 < printer->room) printer->to[printer->length] = c;
  }
}

static void PutText(struct Printer* printer, const struct Conversion* how, const char* text,
                    int length) {
  if (!how->is_left) Put(printer, ' ', how->width - length);
  for (int i = 0; i < length; ++i) Put(printer, text[i], 1);
  if (how->is_left) Put(printer, ' ', how->width - length);
}

static void PutNumber(struct Printer* printer, const struct Conversion* how, char letter,
                      unsigned long long value, char sign) {
  const unsigned base = letter == 'o' ? 8 : (letter | 0x20) == 'x' ? 16 : 10;
  // Comparisons with constants are far easier for a solver than the digits are.
  int digits = how->precision != 0 || value != 0;
  unsigned long long unit = 1;
  for (; unit <= ~0ULL / base && value >= unit * base; unit *= base) ++digits;
  const int has_prefix = how->is_alternate && base == 16 && value != 0;
  const int head = (sign != 0) + 2 * has_prefix;
  int zeros = how->precision > digits ? how->precision - digits : 0;
  if (how->is_alternate && base == 8 && zeros == 0 && (value != 0 || digits == 0)) zeros = 1;
  if (how->has_zeros && !how->is_left && how->precision < 0 && how->width - head - digits > zeros)
    zeros = how->width - head - digits;
  const int spaces = how->width - head - zeros - digits;
  Put(printer, ' ', how->is_left ? 0 : spaces);
  Put(printer, sign, sign != 0);
  Put(printer, '0', has_prefix);
  Put(printer, letter, has_prefix);
  Put(printer, '0', zeros);
  for (; digits > 0; --digits, unit /= base) {
    const int digit = (int)(value / unit % base);
    Put(printer, (char)('0' + digit + (digit > 9) * (letter == 'X' ? 7 : 39)), 1);
  }
  Put(printer, ' ', how->is_left ? spaces : 0);
}

static int TakeCount(const char** format) {
  int count = 0;
  for (; IS_DIGIT(**format) && count < 1000; ++*format) count = 10 * count + (**format - '0');
  return count;
}

// The bytes of an integer with the modifier at `format`.
static int TakeSize(const char** format) {
  const char letter = **format;
  if (letter != 'h' && letter != 'l' && letter != 'z' && letter != 't' && letter != 'j')
    return sizeof(int);
  const int is_double = (letter == 'h' || letter == 'l') && (*format)[1] == letter;
  *format += 1 + is_double;
  if (letter == 'h') return is_double ? 1 : 2;
  return is_double || letter == 'j' ? sizeof(long long) : sizeof(long);
}

static struct Conversion TakeConversion(const char** format, __builtin_va_list* list) {
  struct Conversion how;
  how.is_left = how.has_zeros = how.is_alternate = how.sign = 0;
  for (;; ++*format) {
    if (**format == '-') {
      how.is_left = 1;
    } else if (**format == '0') {
      how.has_zeros = 1;
    } else if (**format == '#') {
      how.is_alternate = 1;
    } else if (**format == '+' || **format == ' ') {
      how.sign = how.sign == '+' ? '+' : **format;
    } else {
      break;
    }
  }
  how.width = **format == '*' ? (++*format, __builtin_va_arg(*list, int)) : TakeCount(format);
  how.is_left |= how.width < 0;
  how.width = abs(how.width);
  how.precision = -1;
  if (**format == '.')
    how.precision =
        *++*format == '*' ? (++*format, __builtin_va_arg(*list, int)) : TakeCount(format);
  how.size = TakeSize(format);
  return how;
}

// Returns 0 for a conversion that is not modelled.
static int PutArgument(struct Printer* printer, const struct Conversion* how, char letter,
                       __builtin_va_list* list) {
  const int is_signed = letter == 'd' || letter == 'i';
  if (is_signed || letter == 'u' || letter == 'o' || (letter | 0x20) == 'x') {
    const int spare = 64 - 8 * how->size;
    const unsigned long long top = (how->size == 8 ? __builtin_va_arg(*list, unsigned long long)
                                                   : __builtin_va_arg(*list, unsigned))
                                   << spare;
    if (is_signed && (long long)top < 0) {
      PutNumber(printer, how, letter, -(unsigned long long)((long long)top >> spare), '-');
    } else {
      PutNumber(printer, how, letter, top >> spare, is_signed ? how->sign : 0);
    }
  } else if (letter == 'c' && how->size == sizeof(int)) {
    const char c = (char)__builtin_va_arg(*list, int);
    PutText(printer, how, &c, 1);
  } else if (letter == 's' && how->size == sizeof(int)) {
    const char* text = __builtin_va_arg(*list, const char*);
    PutText(printer, how, text, strnlen(text, how->precision < 0 ? -1UL : (size_t)how->precision));
  } else {
    Put(printer, '%', letter == '%');
    return letter == '%';
  }
  return 1;
}

int vsnprintf(char* to, size_t room, const char* format, __builtin_va_list given) {
  struct Printer printer = {to, room, 0};
  const int any_length = UNMODELLED(snprintf);
  int is_modelled = 1;
  __builtin_va_list list;
  __builtin_va_copy(list, given);
  for (; is_modelled && *format != 0; ++format) {
    if (*format != '%') {
      Put(&printer, *format, 1);
      continue;
    }
    ++format;
    const struct Conversion how = TakeConversion(&format, &list);
    is_modelled = PutArgument(&printer, &how, *format, &list);
  }
  __builtin_va_end(list);
  if (room > 0) to[printer.length < room ? printer.length : room - 1] = 0;
  return is_modelled ? (int)printer.length : any_length;
}

int vsprintf(char* to, const char* format, __builtin_va_list list) {
  return vsnprintf(to, -1UL, format, list);
}

#define WITH_LIST(last, call)     \
  __builtin_va_list list;         \
  __builtin_va_start(list, last); \
  const int result = call;        \
  __builtin_va_end(list);         \
  return result

int snprintf(char* to, size_t room, const char* format, ...) {
  WITH_LIST(format, vsnprintf(to, room, format, list));
}

int sprintf(char* to, const char* format, ...) { WITH_LIST(format, vsprintf(to, format, list)); }

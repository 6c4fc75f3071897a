/* Random scalars, and random changes to them. Small numbers are favoured: most of what a function
 * is given are counts, indexes and flags. */
#include <float.h>
#include <math.h>

#include "target.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static uint64_t state;

void seed_random(uint64_t seed) { state = seed; }

/* SplitMix64. */
uint64_t random_bits(void) {
  uint64_t bits = state += 0x9E3779B97F4A7C15U;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
  return bits ^ bits >> 31;
}

uint64_t random_below(uint64_t limit) {
#ifdef __SIZEOF_INT128__
  return (unsigned __int128)random_bits() * limit >> 64;
#else
  return limit >> 32 == 0 ? (random_bits() >> 32) * limit >> 32 : random_bits() % limit;
#endif
}

bool one_in(unsigned n) { return random_below(n) == 0; }

static uint64_t either_sign(uint64_t magnitude) { return one_in(2) ? magnitude : -magnitude; }

static double random_fraction(void) { return (double)(random_bits() >> 11) / (1ULL << 53); }

uint64_t load_integer(const unsigned char* from, const struct sc_domain* domain) {
  const unsigned spare = domain->bits < 64 ? 64 - domain->bits : 0;
  uint64_t value = 0;
  copy_bytes(&value, from, domain->size < 8 ? domain->size : 8);
  value <<= spare;
  return domain->kind == SC_SIGNED ? (uint64_t)((int64_t)value >> spare) : value >> spare;
}

void store_integer(unsigned char* to, const struct sc_domain* domain, uint64_t value) {
  uint64_t wide[2] = {value, domain->kind == SC_SIGNED && (int64_t)value < 0 ? UINT64_MAX : 0};
  if (domain->size > 8 && one_in(4)) wide[1] = one_in(2) ? random_bits() : value;
  copy_bytes(to, wide, domain->size);
}

double load_real(const unsigned char* from, unsigned size) {
  union {
    float single;
    double twice;
    long double extended;
  } real;
  copy_bytes(&real, from, size);
  if (size == sizeof(float)) return real.single;
  return size == sizeof(double) ? real.twice : (double)real.extended;
}

void store_real(unsigned char* to, unsigned size, double value) {
  const float single = (float)value;
  const long double extended = value;
  if (size == sizeof single) memcpy(to, &single, size);
  if (size == sizeof value) memcpy(to, &value, size);
  if (size > sizeof value) memcpy(to, &extended, LDBL_MANT_DIG == 64 ? 10 : size);
}

static uint64_t generate_integer(const struct sc_domain* domain) {
  const unsigned bits = domain->bits < 64 ? domain->bits : 64;
  if (domain->kind == SC_ENUM) return domain->enumerators[random_below(domain->enumerator_count)];
  if (domain->kind == SC_TEXT || (domain->size == 1 && one_in(3))) return ' ' + random_below(95);
  switch (random_below(12)) {
    case 0:
      return random_bits();
    case 1:
      return random_bits() >> (64 - bits + random_below(bits));
    case 2:
      return (1ULL << random_below(bits)) + random_below(3) - 1;
    case 3: /* At the edges of the signed and unsigned ranges. */
      return (one_in(2) ? 1ULL << (bits - 1) : 0) + random_below(4) - 2;
    case 4:
      return domain->kind == SC_SIGNED ? either_sign(random_below(130)) : random_below(260);
    case 5:
    case 6:
      return 0;
    default:
      return random_below(one_in(2) ? 4 : 17);
  }
}

static double generate_real(unsigned size) {
  static const double edges[] = {0.0,          INFINITY,     NAN,     FLT_MAX,
                                 FLT_MIN,      FLT_TRUE_MIN, DBL_MAX, DBL_MIN,
                                 DBL_TRUE_MIN, 2147483648.0, M_PI,    M_PI_2};
  const double sign = one_in(3) ? -1 : 1;
  switch (random_below(6)) {
    case 0:
      return sign * edges[random_below(COUNT(edges))];
    case 1: {
      const int range =
          size == sizeof(float) ? FLT_MAX_EXP + FLT_MANT_DIG : DBL_MAX_EXP + DBL_MANT_DIG;
      return sign * ldexp(1 + random_fraction(), (int)either_sign(random_below(range)));
    }
    case 2:
      return sign * ldexp(1 + random_fraction(), (int)either_sign(random_below(32)));
    case 3:
      return sign * random_fraction() * (one_in(2) ? 1 : 100);
    default:
      return sign * (double)random_below(one_in(2) ? 3 : 12);
  }
}

void generate_value(unsigned char* to, const struct sc_domain* domain) {
  if (domain->kind == SC_FLOAT) {
    store_real(to, domain->size, generate_real(domain->size));
  } else {
    store_integer(to, domain, domain->kind == SC_BOOL ? one_in(2) : generate_integer(domain));
  }
}

static double as_real(union operand operand, bool is_real) {
  return is_real ? operand.real : (double)(int64_t)operand.integer;
}

static uint64_t as_integer(union operand operand, bool is_real) {
  if (!is_real) return operand.integer;
  return fabs(operand.real) < 0x1p63 ? (uint64_t)(int64_t)operand.real : 0;
}

/* Tries the value as an operand of a comparison, or as a term of one. */
static uint64_t aim_integer(uint64_t value, const struct comparison* seen) {
  const uint64_t left = as_integer(seen->left, seen->is_real);
  const uint64_t right = as_integer(seen->right, seen->is_real);
  const uint64_t nudge = one_in(2) ? 0 : either_sign(1);
  if (value == left || one_in(4)) return right + nudge;
  if (value == right || one_in(8)) return left + nudge;
  return value + either_sign(right - left) + nudge;
}

static uint64_t mutate_integer(uint64_t value, const struct sc_domain* domain,
                               const unsigned char* peer) {
  const unsigned bits = domain->bits < 64 ? domain->bits : 64;
  const struct comparison* seen = one_in(4) ? some_comparison() : NULL;
  if (seen != NULL) return aim_integer(value, seen);
  switch (random_below(8)) {
    case 0:
      return value + either_sign(1);
    case 1:
      return value + either_sign(1 + random_below(1ULL << random_below(bits)));
    case 2:
      return value ^ 1ULL << random_below(bits);
    case 3:
      if (peer == NULL) return -value;
      return load_integer(peer, domain) + (one_in(2) ? 0 : either_sign(1));
    case 4:
      return one_in(2) ? value * 2 : value / 2;
    default:
      return generate_integer(domain);
  }
}

static double mutate_real(double value, unsigned size, const unsigned char* peer) {
  const struct comparison* seen = one_in(4) ? some_comparison() : NULL;
  const double sign = one_in(2) ? -1 : 1;
  if (seen != NULL) {
    const double left = as_real(seen->left, seen->is_real);
    const double right = as_real(seen->right, seen->is_real);
    if (one_in(2)) return value == right ? left : right;
    return one_in(2) ? value + sign * (right - left) : value * right / left;
  }
  switch (random_below(8)) {
    case 0:
      return peer != NULL ? load_real(peer, size) : -value;
    case 1:
      return value + sign * ldexp(random_fraction(), (int)either_sign(random_below(12)));
    case 2:
    case 3: /* Steps of every size, down to the last bit. */
      return value * (1 + sign * ldexp(0.5 + random_fraction(), -(int)random_below(size * 7 - 3)));
    case 4:
      return one_in(2) ? -value : round(value);
    default:
      return generate_real(size);
  }
}

bool aim_value(unsigned char* value, const struct sc_domain* domain,
               const struct comparison* seen) {
  if (seen->is_real != (domain->kind == SC_FLOAT)) return false;
  if (seen->is_real) {
    if (load_real(value, domain->size) != seen->left.real) return false;
    store_real(value, domain->size, seen->right.real);
    return true;
  }
  const uint64_t mask = domain->bits < 64 ? (1ULL << domain->bits) - 1 : UINT64_MAX;
  if (((load_integer(value, domain) ^ seen->left.integer) & mask) != 0) return false;
  store_integer(value, domain, seen->right.integer + (one_in(4) ? either_sign(1) : 0));
  return true;
}

void mutate_value(unsigned char* value, const struct sc_domain* domain, const unsigned char* peer) {
  if (domain->kind == SC_BOOL) {
    *value = (*value & 1) ^ 1;
  } else if (domain->kind == SC_ENUM && !one_in(12)) {
    generate_value(value, domain);
  } else if (one_in(8)) {
    mutate_bytes(value, domain->size, domain->size);
  } else if (domain->kind == SC_FLOAT) {
    store_real(value, domain->size,
               mutate_real(load_real(value, domain->size), domain->size, peer));
  } else {
    struct sc_domain plain = *domain;
    if (plain.kind == SC_ENUM) plain.kind = SC_SIGNED;
    store_integer(value, &plain, mutate_integer(load_integer(value, &plain), &plain, peer));
  }
}

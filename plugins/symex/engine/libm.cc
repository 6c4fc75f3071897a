#include "engine/libm.h"

#include <cerrno>
#include <climits>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/access.h"
#include "numeric_solver/libm.h"
#include "solver/operation.h"

namespace seacoral::symex {
namespace {

using Result = Routine::Result;

// Names the stand-ins apart from the variables of objects.
constexpr uint64_t kStandIns = uint64_t{1} << 40U;

// One call, whose first argument is a float or a double.
class MathCall {
 public:
  MathCall(Run* run, const Arguments& arguments)
      : run_(*run),
        terms_(run->terms),
        arguments_(arguments),
        x_(arguments[0].bits),
        y_(arguments.back().bits),
        width_(x_->width) {}

  Result Exactly(Op op) { return Yield(terms_.Unary(op, x_)); }
  Result Function(uint8_t function) { return Yield(Call(function, y_)); }

  Result Absolute() { return Yield(Magnitude(x_)); }

  Result CopySign() {
    MindNan(&run_, y_);
    return Yield(terms_.Or(Magnitude(x_), SignOf(y_)));
  }

  Result Minimum() { return Choose(terms_.Binary(Op::kFLt, y_, x_)); }
  Result Maximum() { return Choose(terms_.Binary(Op::kFLt, x_, y_)); }

  Result Difference() {
    return Yield(
        terms_.Ite(terms_.Binary(Op::kFLe, x_, y_), Real(0), terms_.Binary(Op::kFSub, x_, y_)));
  }

  Result Scale() {
    y_ = terms_.Convert(Op::kSToF, y_, width_);
    return Yield(Call(*numeric::FindLibmFunction("ldexp"), y_));
  }

  template <Op kRounding>
  Result ToLong() {
    const Term whole = terms_.Unary(kRounding, x_);
    const Term fits = terms_.And(terms_.Binary(Op::kFLe, Real(-0x1p63), whole),
                                 terms_.Binary(Op::kFLt, whole, Real(0x1p63)));
    const Term otherwise = Unspecified(terms_.Constant(SignBit(64), 64));
    return YieldInteger(terms_.Ite(fits, terms_.Convert(Op::kFToS, whole, 64), otherwise));
  }

  Result Exponent() {
    const Term has_one = terms_.And(IsFinite(x_), terms_.Not(terms_.IsZero(Magnitude(x_))));
    const Term exponent =
        terms_.Convert(Op::kFToS, Call(*numeric::FindLibmFunction("logb"), x_), 32);
    const Term otherwise = Unspecified(terms_.Ite(IsInfinite(x_), Int(INT_MAX), Int(FP_ILOGB0)));
    return YieldInteger(terms_.Ite(has_one, exponent, otherwise));
  }

  Result SplitAtPoint() {
    const Term whole = terms_.Unary(Op::kFTrunc, x_);
    if (!Store(&run_, arguments_[1], {whole, 0})) return std::nullopt;
    const Term fraction = terms_.Ite(IsInfinite(x_), Real(0), terms_.Binary(Op::kFSub, x_, whole));
    y_ = x_;
    return Yield(terms_.Or(Magnitude(fraction), SignOf(x_)));
  }

  Result SplitOffExponent() {
    const unsigned fraction_bits = width_ == 32 ? 23 : 52;
    const unsigned exponent_bits = width_ - 1 - fraction_bits;
    const auto exponent_of = [&](Term real) {
      return terms_.Extract(real, fraction_bits, exponent_bits);
    };
    const Term is_tiny = terms_.IsZero(exponent_of(x_));
    const Term normal = terms_.Ite(is_tiny, terms_.Binary(Op::kFMul, x_, Real(0x1p64)), x_);
    const Term half = exponent_of(Real(0.5));
    const Term bias = terms_.Add(terms_.Resize(half, 32), terms_.Ite(is_tiny, Int(64), Int(0)));
    const Term power = terms_.Sub(terms_.Resize(exponent_of(normal), 32), bias);
    const Term fraction = terms_.Concat(terms_.Concat(terms_.Extract(x_, width_ - 1, 1), half),
                                        terms_.Extract(normal, 0, fraction_bits));
    const Term is_zero = terms_.IsZero(Magnitude(x_));
    const Term stored =
        terms_.Ite(IsFinite(x_), terms_.Ite(is_zero, Int(0), power), Unspecified(Int(0)));
    if (!Store(&run_, arguments_[1], {stored, 0})) return std::nullopt;
    y_ = x_;
    const Term is_odd = terms_.Or(is_zero, terms_.Not(IsFinite(x_)));
    return Yield(terms_.Ite(is_odd, terms_.Binary(Op::kFAdd, x_, x_), fraction));
  }

  Result SineAndCosine() {
    y_ = x_;
    const Term sine = Call(*numeric::FindLibmFunction("sin"), x_);
    if (!Store(&run_, arguments_[1], {sine, 0}) ||
        !Store(&run_, arguments_[2], {Call(*numeric::FindLibmFunction("cos"), x_), 0})) {
      return std::nullopt;
    }
    return Yield(sine);
  }

  // glibc's functions behind the macros, which older code calls by name.
  Result TestNan() { return YieldInteger(terms_.Resize(IsNan(x_), 32)); }
  Result TestFinite() { return YieldInteger(terms_.Resize(IsFinite(x_), 32)); }
  Result TestInfinite() {
    const Term sign = terms_.Ite(terms_.IsZero(SignOf(x_)), Int(1), Int(-1));
    return YieldInteger(terms_.Ite(IsInfinite(x_), sign, Int(0)));
  }

 private:
  Term Int(int value) { return terms_.Constant(value, 32); }
  Term Real(double value) { return terms_.Constant(FromDouble(value, width_), width_); }
  Term Infinity() { return Real(std::numeric_limits<double>::infinity()); }
  Term Magnitude(Term real) { return terms_.And(real, terms_.Like(real, SignBit(width_) - 1)); }
  Term SignOf(Term real) { return terms_.And(real, terms_.Like(real, SignBit(width_))); }
  Term IsNan(Term real) { return terms_.Unary(Op::kFIsNan, real); }
  Term IsInfinite(Term real) { return terms_.Eq(Magnitude(real), Infinity()); }
  Term IsFinite(Term real) { return terms_.Ult(Magnitude(real), Infinity()); }
  Term IsSignalling(Term real) {
    return terms_.And(IsNan(real),
                      terms_.Ult(Magnitude(real), terms_.Like(real, CanonicalNan(width_))));
  }

  Term Unspecified(Term usual) {
    return run_.Unlike(usual, "a particular result that libm leaves open");
  }

  Term Call(uint8_t function, Term second) {
    const Term stand_in = run_.world.variables.Named(
        kStandIns | function, uint64_t{x_->id} << 32U | second->id, width_, {});
    return terms_.Libm(function, x_, second, stand_in);
  }

  // A NaN counts as missing. Libraries differ over two zeros, two NaNs, and a signalling one.
  Result Choose(Term prefers_y) {
    const Term usual = terms_.Ite(terms_.Or(IsNan(x_), prefers_y), y_, x_);
    const Term gives_nan =
        terms_.Or(terms_.And(IsNan(x_), IsNan(y_)), terms_.Or(IsSignalling(x_), IsSignalling(y_)));
    const Term are_zeros =
        terms_.And(terms_.Binary(Op::kFEq, x_, y_), terms_.Not(terms_.Eq(x_, y_)));
    const Term departs = Unspecified(terms_.Bool(false));
    const Term or_zero = terms_.Ite(terms_.And(departs, are_zeros), y_, usual);
    return Yield(
        terms_.Ite(terms_.And(departs, gives_nan), terms_.Binary(Op::kFAdd, x_, y_), or_zero));
  }

  // A proof lets any call leave anything in errno. A test expects the usual two errors.
  void SetErrno(Term usual) {
    WriteErrno(&run_, run_.Unlike(usual, "libm to set errno otherwise"));
  }

  Result YieldInteger(Term result) {
    SetErrno(ReadErrno(&run_));
    return Value{result, 0};
  }

  Result Yield(Term result) {
    const Term is_invalid = terms_.And(IsNan(result), terms_.Not(terms_.Or(IsNan(x_), IsNan(y_))));
    const Term overflows = terms_.And(IsInfinite(result), terms_.And(IsFinite(x_), IsFinite(y_)));
    SetErrno(
        terms_.Ite(is_invalid, Int(EDOM), terms_.Ite(overflows, Int(ERANGE), ReadErrno(&run_))));
    return Value{result, 0};
  }

  Run& run_;
  Terms& terms_;
  const Arguments& arguments_;
  const Term x_;
  Term y_;  // The second float, or else the first again.
  const unsigned width_;
};

// In `parameters`, r is a float or a double. The first model of a name stands.
void Add(const std::string& name, const std::string& parameters,
         const std::function<Result(MathCall&)>& body, Routines* models) {
  const auto call = [body](Run* run, const Arguments& arguments) {
    MathCall math(run, arguments);
    return body(math);
  };
  for (const auto& [suffix, letter] : {std::pair("", 'l'), std::pair("f", 'i')}) {
    std::string own = parameters;
    std::ranges::replace(own, 'r', letter);
    models->try_emplace(name + suffix, Routine{call, own});
  }
}

// What the text does to the bits is up to the library, so they count as computed.
template <unsigned kWidth>
Result MakeNan(Run* run, const Arguments& /*text*/) {
  const Term nan = run->terms.Constant(CanonicalNan(kWidth), kWidth);
  return Value{run->terms.Binary(Op::kFAdd, nan, nan), 0};
}

Routines MakeModels() {
  struct Special {
    const char* name;
    const char* parameters;
    Result (MathCall::*body)();
  };
  constexpr Special kSpecial[] = {{"fabs", "r", &MathCall::Absolute},
                                  {"copysign", "rr", &MathCall::CopySign},
                                  {"fmin", "rr", &MathCall::Minimum},
                                  {"fmax", "rr", &MathCall::Maximum},
                                  {"fdim", "rr", &MathCall::Difference},
                                  {"ldexp", "ri", &MathCall::Scale},
                                  {"scalbn", "ri", &MathCall::Scale},
                                  {"scalbln", "rl", &MathCall::Scale},
                                  {"lround", "r", &MathCall::ToLong<Op::kFRound>},
                                  {"llround", "r", &MathCall::ToLong<Op::kFRound>},
                                  {"lrint", "r", &MathCall::ToLong<Op::kFRint>},
                                  {"llrint", "r", &MathCall::ToLong<Op::kFRint>},
                                  {"ilogb", "r", &MathCall::Exponent},
                                  {"modf", "rp", &MathCall::SplitAtPoint},
                                  {"frexp", "rp", &MathCall::SplitOffExponent},
                                  {"sincos", "rpp", &MathCall::SineAndCosine},
                                  {"isnan", "r", &MathCall::TestNan},
                                  {"__isnan", "r", &MathCall::TestNan},
                                  {"finite", "r", &MathCall::TestFinite},
                                  {"__finite", "r", &MathCall::TestFinite},
                                  {"isinf", "r", &MathCall::TestInfinite},
                                  {"__isinf", "r", &MathCall::TestInfinite}};
  constexpr std::pair<const char*, Op> kOperations[] = {
      {"sqrt", Op::kFSqrt},     {"floor", Op::kFFloor}, {"ceil", Op::kFCeil},
      {"trunc", Op::kFTrunc},   {"round", Op::kFRound}, {"rint", Op::kFRint},
      {"nearbyint", Op::kFRint}};
  Routines models = {{"nan", {MakeNan<64>, "p"}}, {"nanf", {MakeNan<32>, "p"}}};
  for (const Special& special : kSpecial)
    Add(special.name, special.parameters, special.body, &models);
  for (const auto& [name, op] : kOperations)
    Add(name, "r", [op](MathCall& call) { return call.Exactly(op); }, &models);
  uint8_t index = 0;
  for (const numeric::LibmFunction& function : numeric::LibmFunctions()) {
    Add(
        std::string(function.name), std::string(function.arguments, 'r'),
        [function = index++](MathCall& call) { return call.Function(function); }, &models);
  }
  return models;
}

}  // namespace

const Routines& MathModels() {
  static const Routines models = MakeModels();
  return models;
}

}  // namespace seacoral::symex

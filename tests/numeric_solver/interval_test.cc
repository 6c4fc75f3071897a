// A value that an interval leaves out would be a false proof.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <random>

#include "gtest/gtest.h"
#include "numeric_solver/image.h"
#include "numeric_solver/libm.h"

namespace seacoral::numeric {
namespace {

class Intervals : public testing::Test {
 protected:
  uint64_t AnyValue(unsigned width, bool is_float) {
    const uint64_t near = random_() % 3 - 1;
    const uint64_t sign = random_() % 2 == 0 ? 0 : SignBit(width);
    const uint64_t integers[] = {random_() % 70, -(random_() % 70), random_() >> random_() % 64,
                                 SignBit(1 + random_() % width) + near};
    if (!is_float) return integers[random_() % std::size(integers)] & Ones(width);
    const auto small = static_cast<double>(random_() % 64);
    const uint64_t reals[] = {random_() % 2,
                              Infinity(width) + near,
                              random_(),
                              FromDouble(1, width) + near,
                              FromDouble(small / 4, width),
                              FromDouble(small * M_PI / 4, width) + near,
                              FromDouble(std::ldexp(1, random_() % 70), width) + near,
                              FromDouble(static_cast<double>(random_() % 8000) / 10, width)};
    return (reals[random_() % std::size(reals)] ^ sign) & Ones(width);
  }

  Span AnyPiece(unsigned width, bool is_float) {
    const uint64_t one = AnyValue(width, is_float);
    const uint64_t others[] = {one, one + (random_() >> random_() % 64), AnyValue(width, is_float)};
    const uint64_t other = others[random_() % 3] & Ones(width);
    const Spans pieces =
        Domain({{std::min(one, other), std::max(one, other)}}).Pieces(width, is_float);
    return pieces[random_() % pieces.size()];
  }

  uint64_t Within(Span span, unsigned width, bool is_float) {
    const uint64_t choices[] = {span.least, span.greatest, AnyValue(width, is_float),
                                span.least + random_() % (span.greatest - span.least + 1)};
    return std::clamp(choices[random_() % 4], span.least, span.greatest);
  }

  void Check(Op op, unsigned from, unsigned to, bool is_unary, unsigned detail = 0) {
    const Operation operation = {op, static_cast<uint8_t>(to), static_cast<uint8_t>(from),
                                 static_cast<uint8_t>(detail)};
    const bool is_float = TakesFloats(op);
    for (int round = 0; round < (is_unary ? 500 : 2000); ++round) {
      const Span a = AnyPiece(from, is_float);
      const Span b = is_unary ? a : AnyPiece(from, is_float);
      Spans spans;
      AddImage(operation, a, b, round % 4 == 0 ? Trust::kRangeAndSign : Trust::kAccuracy, &spans);
      for (const Span span : spans) ASSERT_LE(span.least, span.greatest);
      const Domain image(spans);
      for (int sample = 0; sample < 6; ++sample) {
        const uint64_t x = Within(a, from, is_float);
        const uint64_t y = is_unary ? x : Within(b, from, is_float);
        ASSERT_TRUE(image.Contains(Apply(operation, x, y)))
            << "operation " << static_cast<int>(op) << "." << detail << " of width " << from
            << std::hex << " on " << x << " in " << a.least << ".." << a.greatest << " and " << y
            << " in " << b.least << ".." << b.greatest;
      }
    }
  }

  static Op Next(Op op) { return static_cast<Op>(static_cast<int>(op) + 1); }

  std::mt19937_64 random_{1};
};

TEST_F(Intervals, HoldEveryResultOfIntegers) {
  for (const unsigned width : {1, 5, 32, 64}) {
    for (Op op = Op::kAdd; op <= Op::kSlt; op = Next(op)) {
      if (op != Op::kConcat) Check(op, width, IsComparison(op) ? 1 : width, false);
    }
    Check(Op::kNot, width, width, true);
    Check(Op::kZExt, width, 64, true);
    Check(Op::kSExt, width, 64, true);
    Check(Op::kExtract, 64, width, true, (64 - width) / 2);
  }
  Check(Op::kConcat, 32, 64, false);
}

TEST_F(Intervals, HoldEveryResultOfFloats) {
  for (const unsigned width : {32, 64}) {
    for (Op op = Op::kFAdd; op <= Op::kFLe; op = Next(op))
      Check(op, width, IsComparison(op) ? 1 : width, false);
    Check(Op::kFIsNan, width, 1, true);
    Check(Op::kFToF, width, 96 - width, true);
    for (const unsigned integer : {1, 8, 32, 64}) {
      for (const Op op : {Op::kFToS, Op::kFToU}) Check(op, width, integer, true);
      for (const Op op : {Op::kSToF, Op::kUToF}) Check(op, integer, width, true);
    }
  }
}

TEST_F(Intervals, HoldEveryResultOfLibm) {
  for (const unsigned width : {32, 64}) {
    for (size_t i = 0; i < LibmFunctions().size(); ++i)
      Check(Op::kCall, width, width, LibmFunctions()[i].arguments == 1, i);
  }
}

TEST_F(Intervals, LeaveRoomForAnotherLibm) {
  for (const char* name : {"sin", "exp", "log", "pow", "cbrt"}) {
    const Operation call = {Op::kCall, 64, 64, *FindLibmFunction(name)};
    const uint64_t x = FromDouble(0.7, 64);
    Spans image;
    AddImage(call, {x, x}, {x, x}, Trust::kAccuracy, &image);
    const uint64_t result = Apply(call, x, x);
    EXPECT_TRUE(Domain(image).Contains(result - 10'000)) << name;
    EXPECT_TRUE(Domain(image).Contains(result + 10'000)) << name;
    EXPECT_FALSE(Domain(image).Contains(result + 100'000'000)) << name;
  }
}

TEST_F(Intervals, WithoutAccuracyKeepOnlyRangeAndSign) {
  const auto allows = [](const char* name, double argument, double result) {
    const uint64_t x = FromDouble(argument, 64);
    Spans image;
    AddImage({Op::kCall, 64, 64, *FindLibmFunction(name)}, {x, x}, {x, x}, Trust::kRangeAndSign,
             &image);
    return Domain(image).Contains(FromDouble(result, 64));
  };
  EXPECT_TRUE(allows("exp", 1, 0));
  EXPECT_TRUE(allows("exp", 1, INFINITY));
  EXPECT_FALSE(allows("exp", 1, -1e-300));
  EXPECT_FALSE(allows("exp", 1, NAN));
  EXPECT_TRUE(allows("sin", 1, -1));
  EXPECT_FALSE(allows("sin", 1, 1.0000001));
  EXPECT_FALSE(allows("log", 0.5, 1));
  EXPECT_FALSE(allows("sqrt", 4, 2.0000001));
}

TEST_F(Intervals, TooManySpansLoseNoValue) {
  Spans spans;
  for (int i = 0; i < 40; ++i) spans.push_back(AnyPiece(64, true));
  const Domain domain(spans);
  const auto [low, high] = domain.Halves();
  EXPECT_EQ(low.Union(high), domain);
  for (const Span span : spans) EXPECT_EQ(domain.Intersection(Domain({span})), Domain({span}));
}

}  // namespace
}  // namespace seacoral::numeric

//===- LaunchFunctions.cpp - What a launch expression may call ------------===//
//
// Values are 64-bit integers, so a double is its bits.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Interface/LaunchExpr.h"
#include <bit>
#include <cmath>

using namespace llvm;
using namespace jvm2spirv;

namespace {
/// An operand or a result, which converts to and from what a function wants.
struct Word {
  int64_t Bits;

  static Word of(double Real) { return {std::bit_cast<int64_t>(Real)}; }
  double real() const { return std::bit_cast<double>(Bits); }
  uint64_t natural() const { return static_cast<uint64_t>(Bits); }
};

struct LaunchFunction {
  StringLiteral Name;
  unsigned Arity;
  Word (*Apply)(Word, Word);
};
} // namespace

static int64_t saturate(double Real) {
  constexpr double Limit = 0x1p63;
  if (std::isnan(Real))
    return 0;
  return Real >= Limit    ? INT64_MAX
         : Real <= -Limit ? INT64_MIN
                          : static_cast<int64_t>(Real);
}

/// Java's minimum, which keeps NaN and prefers -0.0.
static double least(double A, double B) {
  return std::isnan(A) || A < B || (A == B && std::signbit(A)) ? A : B;
}

// clang-format off
#define FUNCTION(Name, Arity, ...) {Name, Arity, [](Word A, [[maybe_unused]] Word B) -> Word { return __VA_ARGS__; }}
#define LIBRARY(Name) FUNCTION(#Name, 1, Word::of(std::Name(A.real())))
static constexpr LaunchFunction Functions[] = {
    FUNCTION("bitCount", 1, {std::popcount(A.natural())}),
    FUNCTION("leadingZeros", 1, {std::countl_zero(A.natural())}),
    FUNCTION("trailingZeros", 1, {std::countr_zero(A.natural())}),
    FUNCTION("fromLong", 1, Word::of(static_cast<double>(A.Bits))),
    FUNCTION("toLong", 1, {saturate(A.real())}),
    FUNCTION("fromFloat", 1, Word::of(std::bit_cast<float>(static_cast<int32_t>(A.Bits)))),
    FUNCTION("toFloat", 1, {std::bit_cast<int32_t>(static_cast<float>(A.real()))}),
    FUNCTION("fadd", 2, Word::of(A.real() + B.real())),
    FUNCTION("fsub", 2, Word::of(A.real() - B.real())),
    FUNCTION("fmul", 2, Word::of(A.real() * B.real())),
    FUNCTION("fdiv", 2, Word::of(A.real() / B.real())),
    FUNCTION("frem", 2, Word::of(std::fmod(A.real(), B.real()))),
    FUNCTION("fneg", 1, Word::of(-A.real())),
    FUNCTION("minimum", 2, Word::of(least(A.real(), B.real()))),
    FUNCTION("maximum", 2, Word::of(-least(-A.real(), -B.real()))),
    FUNCTION("pow", 2, Word::of(std::pow(A.real(), B.real()))),
    FUNCTION("order", 2, {A.real() == B.real() ? 1 : A.real() > B.real() ? 2 : A.real() < B.real() ? 4 : 8}),
    LIBRARY(fabs), LIBRARY(floor), LIBRARY(ceil), LIBRARY(rint), LIBRARY(sqrt), LIBRARY(cbrt),
    LIBRARY(exp), LIBRARY(log), LIBRARY(log2), LIBRARY(log10),
};
#undef LIBRARY
#undef FUNCTION
// clang-format on

static const LaunchFunction *findFunction(StringRef Name, size_t Operands) {
  for (const LaunchFunction &F : Functions)
    if (F.Name == Name && F.Arity == Operands)
      return &F;
  return nullptr;
}

bool jvm2spirv::isLaunchFunction(StringRef Name, size_t Operands) {
  return findFunction(Name, Operands) != nullptr;
}

std::optional<int64_t>
jvm2spirv::callLaunchFunction(StringRef Name, ArrayRef<int64_t> Operands) {
  const LaunchFunction *F = findFunction(Name, Operands.size());
  if (!F)
    return std::nullopt;
  return F->Apply({Operands.front()}, {Operands.back()}).Bits;
}

//===- LaunchExpr.h - Integers that are fixed for a launch ------*- C++ -*-===//
//
// The compiler states sizes and preconditions as expressions over the scalar
// arguments and the range. The host evaluates them before it launches.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_INTERFACE_LAUNCHEXPR_H
#define JVM2SPIRV_INTERFACE_LAUNCHEXPR_H

#include "jvm2spirv/Support/LLVM.h"
#include "llvm/Support/JSON.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace jvm2spirv {

/// In JSON: a number, or [operator, operands...].
struct LaunchExpr {
  enum class Op : uint8_t {
    Constant,
    Argument, ///< The value of the integer argument \c Name.
    // Leaves whose Value is a dimension. First and Last are the least and the
    // greatest global id of the slice of the range that is being launched.
    GlobalSize,
    LocalSize,
    First,
    Last,
    // Exact, on 64 bits: overflow and division by zero give no value.
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Min,
    Max,
    Shl,
    Shr,
    And,
    Or,
    Xor,
    Less,
    LessEqual,
    Equal,  ///< 1 or 0.
    Select, ///< Condition, then, else.
    Signed,
    Unsigned, ///< The low bits of a value: value, bit count.
    Call,     ///< The function \c Name, as listed in docs/interface.md.
  };

  Op Kind = Op::Constant;
  int64_t Value = 0;
  std::string Name;
  std::vector<LaunchExpr> Operands;

  static LaunchExpr constant(int64_t Value) { return {Op::Constant, Value}; }
  static LaunchExpr argument(StringRef Name) {
    return {Op::Argument, 0, Name.str()};
  }
  static LaunchExpr apply(Op Kind, std::vector<LaunchExpr> Operands) {
    return {Kind, 0, {}, std::move(Operands)};
  }
  bool operator==(const LaunchExpr &) const = default;
};

struct LaunchFacts {
  llvm::function_ref<std::optional<int64_t>(StringRef Name)> Argument;
  std::array<int64_t, 3> GlobalSize, LocalSize, First, Last;
};

/// Whether a Call may name this function with so many operands.
bool isLaunchFunction(StringRef Name, size_t Operands);
/// Gives nothing unless it may.
std::optional<int64_t> callLaunchFunction(StringRef Name,
                                          ArrayRef<int64_t> Operands);

std::optional<int64_t> evaluate(const LaunchExpr &, const LaunchFacts &);

llvm::json::Value toJSON(const LaunchExpr &);
bool fromJSON(const llvm::json::Value &, LaunchExpr &, llvm::json::Path);

} // namespace jvm2spirv

#endif // JVM2SPIRV_INTERFACE_LAUNCHEXPR_H

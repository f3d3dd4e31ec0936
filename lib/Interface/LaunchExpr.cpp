//===- LaunchExpr.cpp - Integers that are fixed for a launch --------------===//

#include "jvm2spirv/Interface/LaunchExpr.h"
#include "Mapping.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace llvm;

namespace jvm2spirv {

using Op = LaunchExpr::Op;
using Result = std::optional<int64_t>;

template <> ArrayRef<StringLiteral> mapping::names<Op>() {
  static constexpr StringLiteral Names[] = {
      "constant", "argument", "globalSize", "localSize", "first",
      "last",     "add",      "sub",        "mul",       "div",
      "rem",      "min",      "max",        "shl",       "shr",
      "and",      "or",       "xor",        "less",      "lessEqual",
      "equal",    "select",   "signed",     "unsigned",  "call"};
  return Names;
}

static bool takesDimension(Op Kind) {
  return Kind >= Op::GlobalSize && Kind <= Op::Last;
}

static bool isOperator(Op Kind) { return Kind >= Op::Add; }

/// An associative operator takes two operands or more.
static bool hasRightArity(const LaunchExpr &E) {
  if (E.Kind == Op::Call)
    return isLaunchFunction(E.Name, E.Operands.size());
  if (is_contained(
          {Op::Add, Op::Mul, Op::Min, Op::Max, Op::And, Op::Or, Op::Xor},
          E.Kind))
    return E.Operands.size() >= 2;
  return E.Operands.size() == (E.Kind == Op::Select ? 3 : 2);
}

static Result divide(Op Kind, int64_t A, int64_t B) {
  if (B == 0)
    return std::nullopt;
  if (B == -1)
    return Kind == Op::Rem ? 0 : checkedSub<int64_t>(0, A);
  return Kind == Op::Rem ? A % B : A / B;
}

static Result shift(Op Kind, int64_t A, int64_t Count) {
  if (Count < 0 || Count > 63)
    return std::nullopt;
  if (Kind == Op::Shr)
    return A >> Count;
  return (A << Count) >> Count == A ? Result(A << Count) : std::nullopt;
}

static Result extend(Op Kind, int64_t A, int64_t Bits) {
  if (Bits < 1 || Bits > 64)
    return std::nullopt;
  if (Kind == Op::Signed)
    return SignExtend64(A, Bits);
  auto Low = static_cast<int64_t>(A & maskTrailingOnes<uint64_t>(Bits));
  return Low < 0 ? std::nullopt : Result(Low);
}

static Result combine(Op Kind, int64_t A, int64_t B) {
  switch (Kind) {
  case Op::Add:
    return checkedAdd(A, B);
  case Op::Sub:
    return checkedSub(A, B);
  case Op::Mul:
    return checkedMul(A, B);
  case Op::Div:
  case Op::Rem:
    return divide(Kind, A, B);
  case Op::Min:
    return std::min(A, B);
  case Op::Max:
    return std::max(A, B);
  case Op::Shl:
  case Op::Shr:
    return shift(Kind, A, B);
  case Op::And:
    return A & B;
  case Op::Or:
    return A | B;
  case Op::Xor:
    return A ^ B;
  case Op::Less:
    return A < B;
  case Op::LessEqual:
    return A <= B;
  case Op::Equal:
    return A == B;
  case Op::Signed:
  case Op::Unsigned:
    return extend(Kind, A, B);
  default:
    return std::nullopt;
  }
}

static Result evaluateLeaf(const LaunchExpr &E, const LaunchFacts &Facts) {
  if (E.Kind == Op::Constant)
    return E.Value;
  if (E.Kind == Op::Argument)
    return Facts.Argument ? Facts.Argument(E.Name) : std::nullopt;
  if (E.Value < 0 || E.Value > 2)
    return std::nullopt;
  if (E.Kind == Op::GlobalSize)
    return Facts.GlobalSize[E.Value];
  if (E.Kind == Op::LocalSize)
    return Facts.LocalSize[E.Value];
  return (E.Kind == Op::First ? Facts.First : Facts.Last)[E.Value];
}

static Result evaluateCall(const LaunchExpr &E, const LaunchFacts &Facts) {
  SmallVector<int64_t, 2> Values;
  for (const LaunchExpr &Operand : E.Operands) {
    Result Value = evaluate(Operand, Facts);
    if (!Value)
      return std::nullopt;
    Values.push_back(*Value);
  }
  return callLaunchFunction(E.Name, Values);
}

Result evaluate(const LaunchExpr &E, const LaunchFacts &Facts) {
  if (E.Kind == Op::Call)
    return evaluateCall(E, Facts);
  if (!isOperator(E.Kind))
    return evaluateLeaf(E, Facts);
  if (!hasRightArity(E))
    return std::nullopt;
  Result Value = evaluate(E.Operands[0], Facts);
  // Only the chosen side of a selection needs a value.
  if (Value && E.Kind == Op::Select)
    return evaluate(E.Operands[*Value ? 1 : 2], Facts);
  for (const LaunchExpr &Operand : drop_begin(E.Operands)) {
    Result Next = Value ? evaluate(Operand, Facts) : std::nullopt;
    if (!Value || !Next)
      return std::nullopt;
    Value = combine(E.Kind, *Value, *Next);
  }
  return Value;
}

json::Value toJSON(const LaunchExpr &E) {
  if (E.Kind == Op::Constant)
    return E.Value;
  json::Array List{mapping::write(E.Kind)};
  if (E.Kind == Op::Argument || E.Kind == Op::Call)
    List.push_back(mapping::write(E.Name));
  else if (takesDimension(E.Kind))
    List.push_back(E.Value);
  for (const LaunchExpr &Operand : E.Operands)
    List.push_back(toJSON(Operand));
  return List;
}

bool fromJSON(const json::Value &From, LaunchExpr &E, json::Path Path) {
  E = {};
  const json::Array *List = From.getAsArray();
  if (!List)
    return fromJSON(From, E.Value, Path);
  if (List->size() < 2)
    return mapping::fail(Path, "expected an operator and its operands");
  if (!mapping::read(List->front(), E.Kind, Path.index(0)))
    return false;
  if (isOperator(E.Kind)) {
    bool IsCall = E.Kind == Op::Call;
    if (IsCall && !fromJSON((*List)[1], E.Name, Path.index(1)))
      return false;
    for (size_t I = IsCall ? 2 : 1; I != List->size(); ++I)
      if (!fromJSON((*List)[I], E.Operands.emplace_back(), Path.index(I)))
        return false;
    return hasRightArity(E) || mapping::fail(Path, "wrong number of operands");
  }
  if (List->size() != 2)
    return mapping::fail(Path, "expected one operand");
  if (E.Kind == Op::Argument)
    return fromJSON(List->back(), E.Name, Path.index(1));
  if (!fromJSON(List->back(), E.Value, Path.index(1)))
    return false;
  return !takesDimension(E.Kind) || (E.Value >= 0 && E.Value < 3) ||
         mapping::fail(Path.index(1), "expected a dimension");
}

} // namespace jvm2spirv

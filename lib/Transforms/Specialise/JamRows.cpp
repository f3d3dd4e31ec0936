//===- JamRows.cpp - One item does the work of several rows ---------------===//
//
// The rows share their control flow and whatever does not depend on the row, as
// after unroll-and-jam. In a matrix product, that is the second operand's load.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "jvm2spirv/IR/Operations.h"

using namespace llvm;

namespace jvm2spirv {

void jamRows(const LaneShapes &Shapes, Instruction &Row, unsigned Rows) {
  SmallVector<Instruction *> Varying;
  for (BasicBlock *Block : Shapes.Order)
    for (Instruction &I : *Block)
      if (!Shapes.isUniform(&I))
        Varying.push_back(&I);

  // The first row keeps the original.
  DenseMap<Value *, SmallVector<Instruction *, 8>> Copies;
  for (Instruction *I : Varying) {
    if (I->isTerminator())
      continue;
    SmallVector<Instruction *, 8> &Each = Copies[I] = {I};
    for (unsigned Number = 1; Number != Rows; ++Number) {
      Instruction *Copy = I == &Row
                              ? BinaryOperator::CreateNSWAdd(
                                    I, ConstantInt::get(I->getType(), Number))
                              : I->clone();
      Copy->insertAfter(Each.back());
      Each.push_back(Copy);
    }
  }
  for (Instruction *I : Varying) {
    if (I == &Row || I->isTerminator())
      continue;
    for (auto [Number, Copy] : enumerate(Copies[I]))
      for (Use &Operand : Copy->operands())
        if (auto Found = Copies.find(Operand); Found != Copies.end())
          Operand = Found->second[Number];
  }

  for (auto *Branch : make_filter_range(Varying, IsaPred<BranchInst>)) {
    IRBuilder<> Builder(Branch);
    Value *First = cast<BranchInst>(Branch)->getCondition();
    SmallVector<Value *> Agree;
    for (Value *Other : drop_begin(Copies[First]))
      Agree.push_back(Builder.CreateICmpEQ(Other, First));
    createOperation(Builder, Operation::Check,
                    {Builder.CreateAnd(Agree), Builder.getInt32(0)});
  }
}

} // namespace jvm2spirv

//===- Records.h - What failures and prints write ---------------*- C++ -*-===//
//
// docs/interface.md gives the layout of the failure record and print buffer.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_TRANSFORMS_RECORDS_H
#define JVM2SPIRV_LIB_TRANSFORMS_RECORDS_H

#include "llvm/IR/IRBuilder.h"

namespace jvm2spirv {

/// An operand of a check or a print, as the host reads it.
inline llvm::Value *createWord(llvm::IRBuilderBase &Builder, llvm::Value *V) {
  llvm::Type *Ty = V->getType();
  bool IsSigned = Ty->isIntegerTy() && !Ty->isIntegerTy(1);
  llvm::Value *Bits =
      Builder.CreateBitCast(V, Builder.getIntNTy(Ty->getScalarSizeInBits()));
  return Builder.CreateIntCast(Bits, Builder.getInt64Ty(), IsSigned);
}

/// Stores \p V as element \p Index of an array of its type.
inline void storeElement(llvm::IRBuilderBase &Builder, llvm::Value *V,
                         llvm::Value *Array, unsigned Index) {
  Builder.CreateStore(
      V, Builder.CreateConstInBoundsGEP1_64(V->getType(), Array, Index));
}

/// The metadata of the return that a failed work-item takes.
inline constexpr llvm::StringLiteral FailedMetadata = "j2s.failed";

inline bool isFailedReturn(const llvm::Instruction *I) {
  return I->hasMetadata(FailedMetadata);
}

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TRANSFORMS_RECORDS_H

//===- LLVM.h - LLVM's vocabulary types, unqualified ------------*- C++ -*-===//

#ifndef JVM2SPIRV_SUPPORT_LLVM_H
#define JVM2SPIRV_SUPPORT_LLVM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace jvm2spirv {
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;
using llvm::Twine;
} // namespace jvm2spirv

#endif // JVM2SPIRV_SUPPORT_LLVM_H

//===- Emitters.h - One function for each binary format ---------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_TARGET_EMITTERS_H
#define JVM2SPIRV_LIB_TARGET_EMITTERS_H

#include "jvm2spirv/Target/Target.h"

namespace jvm2spirv {

Expected<std::string> emitSPIRV(llvm::Module &, const CompileOptions &,
                                bool AsText);
Expected<std::string> emitPTX(llvm::Module &, const CompileOptions &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TARGET_EMITTERS_H

//===- CompileThread.h - Runs the compiler where it cannot hurt the JVM -*- C++
//-*-===//

#ifndef JVM2SPIRV_LIB_JNI_COMPILETHREAD_H
#define JVM2SPIRV_LIB_JNI_COMPILETHREAD_H

#include "jvm2spirv/Cache/KernelCache.h"

namespace jvm2spirv {

/// Runs \p Work on a thread of its own, since a Java thread's stack is too
/// small for LLVM. Its questions are answered on the calling thread, which
/// holds the locks and is initialising the classes that the answers may need. A
/// fatal error in LLVM becomes an InternalError, and the thread is parked for
/// good.
Expected<CompiledKernel>
runOnCompileThread(llvm::function_ref<Expected<CompiledKernel>(Oracle)> Work,
                   Oracle Answer);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_JNI_COMPILETHREAD_H

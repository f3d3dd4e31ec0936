//===- Footprints.h - The part of a buffer that a slice touches -*- C++ -*-===//

#ifndef JVM2SPIRV_ANALYSIS_FOOTPRINTS_H
#define JVM2SPIRV_ANALYSIS_FOOTPRINTS_H

#include "jvm2spirv/Interface/KernelInterface.h"

namespace llvm {
class Argument;
} // namespace llvm

namespace jvm2spirv {

class IndexRanges;

/// Gives nothing unless every access to the buffer can be bounded. The kernel's
/// checks must not be lowered yet.
std::optional<Footprint> findFootprint(llvm::Argument &Buffer, IndexRanges &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_ANALYSIS_FOOTPRINTS_H

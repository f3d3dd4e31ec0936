//===- Buffer.h - Bytes that stay on a device -------------------*- C++ -*-===//

#ifndef JVM2SPIRV_RUNTIME_BUFFER_H
#define JVM2SPIRV_RUNTIME_BUFFER_H

#include "jvm2spirv/Runtime/HostArray.h"
#include "jvm2spirv/Runtime/Runtime.h"

namespace jvm2spirv {

class Allocation;

/// Each operation has ended when it returns. Offsets and sizes are in bytes,
/// and the caller keeps them in bounds.
class Buffer {
public:
  /// A buffer full of zeros.
  static Expected<std::unique_ptr<Buffer>> create(Device &, uint64_t Size);
  Buffer(Context &, std::unique_ptr<Allocation>);
  ~Buffer();

  Error write(uint64_t Offset, HostArray &From, uint64_t FromOffset,
              uint64_t Size);
  Error read(uint64_t Offset, HostArray &To, uint64_t ToOffset, uint64_t Size);
  /// To a buffer of the same device. The ranges may overlap.
  Error copyTo(uint64_t Offset, Buffer &To, uint64_t ToOffset, uint64_t Size);

  /// For the library itself.
  Context &context() const { return Owner; }
  Allocation &allocation() const { return *Storage; }

private:
  Context &Owner;
  std::unique_ptr<Allocation> Storage;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_RUNTIME_BUFFER_H

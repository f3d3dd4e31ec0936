//===- HostArray.h - Host data that may move --------------------*- C++ -*-===//

#ifndef JVM2SPIRV_RUNTIME_HOSTARRAY_H
#define JVM2SPIRV_RUNTIME_HOSTARRAY_H

#include <cstddef>
#include <cstdint>

namespace jvm2spirv {

/// Bytes on the host, for one thread. This class is plain memory. A subclass
/// for a collected heap has an address only while it is pinned, which holds the
/// collector off. While any array is pinned, the runtime calls only pin, unpin
/// and epoch.
class HostArray {
public:
  HostArray(void *Data, uint64_t Size)
      : Data(static_cast<char *>(Data)), Size(Size) {}
  HostArray(const HostArray &) = delete;
  HostArray &operator=(const HostArray &) = delete;
  virtual ~HostArray() = default;

  uint64_t size() const { return Size; }
  virtual bool isMovable() const { return false; }
  /// Null if the array cannot be pinned now.
  virtual char *pin() { return Data; }
  virtual void unpin(bool /*Written*/) {}
  /// Whether holding the collector off is harmless at present.
  virtual bool mayPin() const { return true; }

  /// Copy whole elements of a movable array without pinning it.
  virtual void read(uint64_t /*Offset*/, char * /*To*/, uint64_t /*Bytes*/) {}
  virtual void write(uint64_t /*Offset*/, const char * /*From*/,
                     uint64_t /*Bytes*/) {}

  /// A number that no other array ever has, or 0 if the array's pages must not
  /// stay locked between launches.
  virtual uint64_t identity() { return 0; }
  /// An array that is at the same address after this has grown by at most one
  /// has kept its pages.
  virtual uint64_t epoch() const { return 0; }

private:
  char *Data;
  uint64_t Size;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_RUNTIME_HOSTARRAY_H

//===- HostBindings.h - The host arrays of one launch -----------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_HOSTBINDINGS_H
#define JVM2SPIRV_LIB_RUNTIME_HOSTBINDINGS_H

#include "TransferPlan.h"
#include "Transfers.h"

namespace jvm2spirv {

/// Gives each host array a place on the device, and moves what must move.
class HostBindings {
public:
  HostBindings(BuiltProgram &, const LaunchRequest &, Transfers &,
               LaunchResult &);
  HostBindings(const HostBindings &) = delete;
  HostBindings &operator=(const HostBindings &) = delete;
  ~HostBindings();

  /// Works out what the plan touches, or takes all of each array if later
  /// passes may touch something else.
  void measure(const LaunchPlan &, bool Everything);
  /// Of the touched bytes, those in arrays that the collector may move.
  uint64_t movableBytes() const;
  /// The bytes that would go up and down, were all arrays copied.
  uint64_t trafficBytes() const;
  bool mayPin() const;

  /// Pins all movable arrays, or none. They may then be worked in or locked.
  bool pin();
  void unpin();
  /// Looks for page locks, and returns whether any array has one. If none has,
  /// the arrays are left unpinned.
  bool lockPages(cl_command_queue);
  /// Gives a buffer to each array that is not worked in where it is.
  Error allocate(bool InPlace);
  /// The addresses of pinned arrays hold until they are unpinned.
  void locate(llvm::MutableArrayRef<Location> Places) const;
  /// Whether a kernel that has started may have changed the host's data.
  bool writesInPlace() const;

  /// Splits the transfers among slices; until then there is one.
  void cut(const LaunchPlan &, ArrayRef<Slice>);
  /// The bytes that move before the first slice or after the last.
  uint64_t unhiddenBytes() const;
  Error upload(cl_command_queue, size_t SliceNumber);
  Error download(cl_command_queue, size_t SliceNumber, cl_event After);

private:
  struct Binding {
    unsigned Number;
    const Argument *Description;
    HostSide Host;
    Extent Touched;
    Cuts Parts;
    std::unique_ptr<Allocation> Storage;
    PageLocks::Lock Pages;
    bool Direct = false; ///< The kernel works in the array.
    Location Place;

    bool goesUp() const;
    bool comesDown() const { return !Direct && Description->Writes; }
  };

  BuiltProgram &Kernel;
  Transfers &Mover;
  LaunchResult &Result;
  SmallVector<Binding, 8> Bindings;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_HOSTBINDINGS_H

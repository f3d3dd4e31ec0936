//===- Records.h - The failure record and the print buffer ------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_RECORDS_H
#define JVM2SPIRV_LIB_RUNTIME_RECORDS_H

#include "BuiltProgram.h"
#include "Transfers.h"

namespace jvm2spirv {

/// The two buffers in which a kernel reports to the host, for one launch. The
/// failure record stays zero on the device between launches, and is read with
/// the results, so checks add no wait of their own.
class Records {
public:
  Records(const BuiltProgram &, Lane &, Transfers &);

  /// Makes the buffer for a status or an output argument.
  Expected<Location> prepare(ArgumentKind, cl_command_queue);
  /// Starts to read the failure record.
  Error fetchStatus(cl_command_queue);
  /// As of the last read that has finished.
  bool hasFailed() const { return Status[0] != 0; }
  /// Called when the queue is empty.
  Error collect(cl_command_queue, LaunchResult &);

private:
  Error write(cl_command_queue, Location, uint64_t Offset, ArrayRef<int64_t>);
  Error read(cl_command_queue, uint64_t Offset, llvm::MutableArrayRef<int64_t>);
  Error collectOutput(cl_command_queue, LaunchResult &);

  const BuiltProgram &Kernel;
  Lane &Queues;
  Transfers &Mover;
  SmallVector<int64_t, 8> Status;
  HostArray StatusBytes;
  std::unique_ptr<Allocation> StatusBuffer, OutputBuffer;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_RECORDS_H

//===- Lane.cpp - The queues and buffers of one launch at a time ----------===//

#include "Lane.h"
#include "Context.h"

using namespace llvm;
using namespace jvm2spirv;

Lane::~Lane() { freeStaging(); }

Expected<cl_command_queue> Lane::queue(Queue Which) {
  Owned<cl_command_queue> &Slot = Queues[static_cast<size_t>(Which)];
  const Driver &CL = Owner.CL;
  if (!Slot)
    JVM2SPIRV_TRY(runOnDriverThread(Owner.Knobs.SignalFilter, [&] {
      return CL.create(Slot, CL.clCreateCommandQueue, Owner.handle(), Owner.Id,
                       Which == Queue::Timed ? CL_QUEUE_PROFILING_ENABLE : 0);
    }));
  return Slot.get();
}

Expected<MutableArrayRef<char>> Lane::staging(uint64_t Size) {
  if (Size <= Staging.size())
    return Staging;
  freeStaging();
  Expected<cl_command_queue> Plain = queue(Queue::Plain);
  if (!Plain)
    return Plain.takeError();
  const Driver &CL = Owner.CL;
  JVM2SPIRV_TRY(CL.create(StagingMemory, CL.clCreateBuffer, Owner.handle(),
                          CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, Size,
                          nullptr));
  cl_int Code = CL_SUCCESS;
  void *Address = CL.clEnqueueMapBuffer.Call(
      *Plain, StagingMemory.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, Size,
      0, nullptr, nullptr, &Code);
  JVM2SPIRV_TRY(CL.check(CL.clEnqueueMapBuffer.Name, Code));
  Staging = {static_cast<char *>(Address), Size};
  return Staging;
}

void Lane::drain() {
  // A wait that fails may not have waited.
  constexpr unsigned Attempts = 3;
  for (const Owned<cl_command_queue> &Each : Queues)
    for (unsigned I = 0; Each && I != Attempts; ++I)
      if (Owner.CL.clFinish.Call(Each.get()) == CL_SUCCESS)
        break;
}

void Lane::freeStaging() {
  if (!Staging.empty()) {
    // The memory is released whether or not this works.
    Owner.CL.clEnqueueUnmapMemObject.Call(
        Queues[static_cast<size_t>(Queue::Plain)].get(), StagingMemory.get(),
        Staging.data(), 0, nullptr, nullptr);
    drain();
  }
  Staging = {};
  StagingMemory.reset();
}

//===- PageLocks.cpp - Heap arrays whose pages a driver has locked --------===//

#include "PageLocks.h"
#include "Context.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr size_t MaxEntries = 64;
/// After this many launches a lock has saved what it cost.
static constexpr unsigned LaunchesToPay = 32;
static constexpr unsigned MaxPatience = 256;

static bool isCurrent(const PageLocks::Sighting &Old,
                      const PageLocks::Sighting &New) {
  if (Old.Epoch + 1 < New.Epoch)
    return false;
  if (Old.Identity == New.Identity)
    return Old.Address == New.Address;
  return Old.Address + Old.Size <= New.Address ||
         New.Address + New.Size <= Old.Address;
}

/// A driver locks the pages when a command first uses a buffer over them.
static PageLocks::Lock lock(Context &Owner, cl_command_queue Queue,
                            const PageLocks::Sighting &Array) {
  const Driver &CL = Owner.CL;
  Owned<cl_mem> Memory = none<cl_mem>();
  if (errorToBool(CL.create(Memory, CL.clCreateBuffer, Owner.handle(),
                            CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, Array.Size,
                            Array.Address)) ||
      errorToBool(CL.call(CL.clEnqueueWriteBuffer, Queue, Memory.get(), CL_TRUE,
                          size_t(0), Array.Size, Array.Address, 0U, nullptr,
                          nullptr)))
    return nullptr;
  return Memory;
}

PageLocks::Lock PageLocks::find(Context &Owner, cl_command_queue Queue,
                                const Sighting &Array) {
  std::scoped_lock Hold(Mutex);
  erase_if(Entries, [&](const Entry &Old) {
    if (isCurrent(Old.Last, Array))
      return false;
    if (Old.Pages && Old.Launches < Patience + LaunchesToPay)
      Patience = std::min(2 * Patience, MaxPatience);
    return true;
  });
  auto Found = find_if(Entries, [&](const Entry &Old) {
    return Old.Last.Identity == Array.Identity;
  });
  if (Found == Entries.end() && Entries.size() < MaxEntries)
    Found = Entries.emplace(Found);
  else if (Found == Entries.end())
    *(Found = min_element(Entries, [](const Entry &A, const Entry &B) {
        return A.When < B.When;
      })) = {};
  Found->Last = Array;
  Found->When = Clock::now();
  if (!Found->Pages && Found->Launches >= Patience) {
    Found->Pages = lock(Owner, Queue, Array);
    if (!Found->Pages)
      Patience = MaxPatience;
    Found->Launches = Found->Pages ? Found->Launches : 0;
  }
  ++Found->Launches;
  return Found->Pages;
}

void PageLocks::trim(Clock::time_point Before) {
  std::scoped_lock Hold(Mutex);
  erase_if(Entries, [&](const Entry &Old) { return Old.When <= Before; });
}

//===- Allocation.cpp - Memory that a kernel can reach --------------------===//

#include "Allocation.h"
#include "Context.h"
#include "llvm/Support/MathExtras.h"
#include <sys/mman.h>

using namespace llvm;
using namespace jvm2spirv;

/// From this size, memory is mapped, so that freeing it gives it back.
static constexpr uint64_t MappedBytes = 256 << 10;
/// That of OpenCL's widest type.
static constexpr uint64_t Alignment = 128;

bool Allocation::isMapped() const { return Address && Size >= MappedBytes; }

static char *allocateOnHost(uint64_t Size) {
  if (Size < MappedBytes)
    return static_cast<char *>(aligned_alloc(Alignment, Size));
  void *Pages = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Pages == MAP_FAILED)
    return nullptr;
  madvise(Pages, Size, MADV_HUGEPAGE);
  return static_cast<char *>(Pages);
}

Expected<std::unique_ptr<Allocation>> Allocation::create(Context &Owner,
                                                         uint64_t Size) {
  const DeviceInfo &Info = Owner.Info;
  if (!Info.SharesMemory && Size > Info.MaxAllocation)
    return make_error<LimitError>(
        "a buffer of " + Twine(Size) + " bytes is over the limit of " +
        Twine(Info.MaxAllocation) + " on " + Info.Name +
        " (CL_DEVICE_MAX_MEM_ALLOC_SIZE)");
  auto Made = std::make_unique<Allocation>();
  // OpenCL has no empty buffer.
  Made->Size = alignTo(std::max<uint64_t>(Size, 1), Alignment);
  const Driver &CL = Owner.CL;
  if (Info.SharesMemory) {
    Made->Address = allocateOnHost(Made->Size);
    JVM2SPIRV_TRY(
        CL.check("mmap", Made->Address ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY));
  } else {
    Made->Serial = ++Owner.LastSerial;
    JVM2SPIRV_TRY(CL.create(Made->Memory, CL.clCreateBuffer, Owner.handle(),
                            CL_MEM_READ_WRITE, Made->Size, nullptr));
  }
  return Made;
}

Allocation::~Allocation() {
  if (isMapped())
    munmap(Address, Size);
  else
    free(Address);
}

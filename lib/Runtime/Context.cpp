//===- Context.cpp - What is kept for one device between launches ---------===//

#include "Context.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr size_t MaxIdleAllocations = 256;
static constexpr size_t MaxIdleLanes = 64;

Context::Context(Services &Shared, cl_platform_id Platform, cl_device_id Id,
                 std::string PlatformName, DeviceInfo Facts)
    : Knobs(Shared.Knobs), Copier(Shared.Copier),
      PlatformName(std::move(PlatformName)), Info(std::move(Facts)),
      CL(Shared.Functions, Info.Name), Id(Id), Platform(Platform) {}

Error Context::open() {
  std::scoped_lock Hold(OpenLock);
  if (Handle)
    return Error::success();
  return runOnDriverThread(Knobs.SignalFilter, [this] {
    const cl_context_properties Properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(Platform),
        0};
    return CL.create(Handle, CL.clCreateContext, Properties, 1U, &Id, nullptr,
                     nullptr);
  });
}

bool Context::isOpen() {
  std::scoped_lock Hold(OpenLock);
  return Handle != nullptr;
}

Expected<std::unique_ptr<Lane>> Context::takeLane() {
  {
    std::scoped_lock Hold(Lock);
    if (!Lanes.empty()) {
      std::unique_ptr<Lane> Taken = std::move(Lanes.back().Item);
      Lanes.pop_back();
      return Taken;
    }
  }
  JVM2SPIRV_TRY(open());
  return std::make_unique<Lane>(*this);
}

void Context::giveBack(std::unique_ptr<Lane> Used) {
  std::scoped_lock Hold(Lock);
  if (Lanes.size() < MaxIdleLanes)
    Lanes.push_back({std::move(Used), Clock::now()});
}

/// Sizes that differ by under an eighth share their allocations.
static uint64_t sizeClass(uint64_t Size) {
  return alignTo(std::max<uint64_t>(Size, 1),
                 std::max<uint64_t>(256, llvm::bit_floor(Size) / 8));
}

Expected<std::unique_ptr<Allocation>> Context::take(uint64_t Size) {
  Size = sizeClass(Size) <= Info.MaxAllocation ? sizeClass(Size) : Size;
  {
    std::scoped_lock Hold(Lock);
    auto Found = find_if(reverse(Allocations), [&](const auto &Candidate) {
      return Candidate.Item->size() == Size;
    });
    if (Found != Allocations.rend()) {
      std::unique_ptr<Allocation> Taken = std::move(Found->Item);
      Allocations.erase(std::next(Found).base());
      IdleBytes -= Size;
      return Taken;
    }
  }
  return Allocation::create(*this, Size);
}

void Context::giveBack(std::unique_ptr<Allocation> Used) {
  // Memory that the host shares is needed again only by a launch that copies.
  uint64_t Limit = Info.GlobalMemory / (Info.SharesMemory ? 16 : 4);
  SmallVector<std::unique_ptr<Allocation>> Freed;
  std::scoped_lock Hold(Lock);
  IdleBytes += Used->size();
  Allocations.push_back({std::move(Used), Clock::now()});
  while (IdleBytes > Limit || Allocations.size() > MaxIdleAllocations) {
    IdleBytes -= Allocations.front().Item->size();
    Freed.push_back(std::move(Allocations.front().Item));
    Allocations.pop_front();
  }
}

uint64_t Context::idleBytes() {
  std::scoped_lock Hold(Lock);
  return IdleBytes;
}

void Context::trim(Clock::duration IdleTime) {
  Clock::time_point Before = Clock::now() - IdleTime;
  LockedPages.trim(Before);
  // These are destroyed once the lock is released.
  SmallVector<std::unique_ptr<Allocation>> Freed;
  SmallVector<std::unique_ptr<Lane>> Closed;
  std::scoped_lock Hold(Lock);
  for (; !Allocations.empty() && Allocations.front().Since <= Before;
       Allocations.pop_front()) {
    IdleBytes -= Allocations.front().Item->size();
    Freed.push_back(std::move(Allocations.front().Item));
  }
  // One lane stays for a program that launches seldom.
  size_t Kept = IdleTime == Clock::duration::zero() ? 0 : 1;
  for (; Lanes.size() > Kept && Lanes.front().Since <= Before;
       Lanes.pop_front())
    Closed.push_back(std::move(Lanes.front().Item));
}

Error Context::makeRoom(Error Failed) {
  return handleErrors(std::move(Failed),
                      [this](std::unique_ptr<DriverError> Fault) -> Error {
                        if (!Fault->isOutOfMemory() || !Fault->Intact)
                          return {std::move(Fault)};
                        trim(Clock::duration::zero());
                        return Error::success();
                      });
}

//===- Runtime.cpp - The OpenCL platforms and devices ---------------------===//

#include "Context.h"
#include "DeviceInfo.h"
#include "PoCL.h"
#include "llvm/Support/FormatVariadic.h"
#include <CL/cl_ext.h>

using namespace llvm;
using namespace jvm2spirv;

static constexpr StringLiteral InstallADriver =
    "install your GPU's OpenCL driver, or PoCL 7.1 for the CPU";

Device::Device(std::unique_ptr<Context> Inner) : Inner(std::move(Inner)) {}
Device::Device(Device &&) noexcept = default;
Device::~Device() = default;
const DeviceInfo &Device::info() const { return Inner->Info; }

Error Device::openDuring(function_ref<Error()> Work) {
  // A CPU's driver may install signal handlers, which must not meet Java code.
  if (Inner->isOpen() || info().SharesMemory)
    return Work();
  std::optional<Error> Result;
  Error Unopened = runOnDriverThread(
      Inner->Knobs.SignalFilter, [this] { return Inner->open(); },
      [&] { Result = Work(); });
  if (!Result || !*Result)
    return Unopened;
  consumeError(std::move(Unopened));
  return std::move(*Result);
}

uint64_t Device::idleBytes() const { return Inner->idleBytes(); }
void Device::trim(unsigned IdleSeconds) {
  Inner->trim(std::chrono::seconds(IdleSeconds));
}

/// The handles that a clGet...IDs function gives; \p None is its code for none.
template <typename Handle, typename Function, typename... Keys>
static Error listHandles(std::vector<Handle> &Handles, const Driver &CL,
                         cl_int None, const Function &F, Keys... Key) {
  cl_uint Count = 0;
  cl_int Code = F.Call(Key..., 0, nullptr, &Count);
  if (Code == None || (Code == CL_SUCCESS && Count == 0))
    return Error::success();
  JVM2SPIRV_TRY(CL.check(F.Name, Code));
  Handles.resize(Count);
  return CL.call(F, Key..., Count, Handles.data(), nullptr);
}

static Error queryPlatform(const Driver &CL, cl_platform_id Id,
                           PlatformInfo &Info,
                           std::vector<cl_device_id> &Devices) {
  JVM2SPIRV_TRY(
      CL.query(Info.Name, CL.clGetPlatformInfo, Id, CL_PLATFORM_NAME));
  JVM2SPIRV_TRY(
      CL.query(Info.Vendor, CL.clGetPlatformInfo, Id, CL_PLATFORM_VENDOR));
  JVM2SPIRV_TRY(
      CL.query(Info.Version, CL.clGetPlatformInfo, Id, CL_PLATFORM_VERSION));
  JVM2SPIRV_TRY(listHandles(Devices, CL, CL_DEVICE_NOT_FOUND, CL.clGetDeviceIDs,
                            Id, CL_DEVICE_TYPE_ALL));
  if (Devices.empty() && pocl::isPlatform(Info.Name))
    JVM2SPIRV_TRY(pocl::checkCacheFolder());
  if (Devices.empty())
    return createStringError("its driver finds no device");
  return Error::success();
}

/// Opens the first loader that shows a platform.
static Expected<std::vector<cl_platform_id>> findPlatforms(Services &Shared) {
  std::string WhyNoLoader;
  bool HasLoader = false;
  for (const std::string &Library : Shared.Knobs.Loaders) {
    Expected<OpenCL> Functions = OpenCL::open(Library);
    if (!Functions) {
      std::string Message = toString(Functions.takeError());
      WhyNoLoader = WhyNoLoader.empty() ? Message : WhyNoLoader;
      continue;
    }
    HasLoader = true;
    Shared.Functions = *Functions;
    Driver CL(*Functions, Library);
    std::vector<cl_platform_id> Ids;
    // The Khronos loader splits this list in place, which would hide all but
    // the first driver from the processes that the program starts.
    char *Drivers = getenv("OCL_ICD_FILENAMES");
    std::string Whole = Drivers ? Drivers : "";
    Error Listed =
        listHandles(Ids, CL, CL_PLATFORM_NOT_FOUND_KHR, CL.clGetPlatformIDs);
    if (Drivers)
      Whole.copy(Drivers, Whole.size());
    JVM2SPIRV_TRY(std::move(Listed));
    if (!Ids.empty())
      return Ids;
  }
  if (HasLoader)
    return createStringError("there is no OpenCL platform" +
                             explainBrokenDrivers() + "; " + InstallADriver);
  return createStringError("there is no OpenCL ICD loader (" + WhyNoLoader +
                           "); install ocl-icd, then " + InstallADriver);
}

Runtime::Runtime(Tuning Knobs)
    : Shared(std::make_unique<Services>(std::move(Knobs))) {
  if (Error Failed = runOnDriverThread(Shared->Knobs.SignalFilter, [this] {
        list();
        return Error::success();
      }))
    LoaderProblem = toString(std::move(Failed));
}

Runtime::~Runtime() = default;

void Runtime::list() {
  pocl::chooseCacheFolder();
  pocl::LargeStacks ForWorkers;
  Expected<std::vector<cl_platform_id>> Ids = findPlatforms(*Shared);
  if (!Ids) {
    LoaderProblem = toString(Ids.takeError());
    return;
  }
  for (auto [Index, Id] : enumerate(*Ids)) {
    PlatformInfo &Platform = Platforms.emplace_back();
    std::vector<cl_device_id> DeviceIds;
    Driver CL(Shared->Functions, "platform " + std::to_string(Index));
    if (Error Failed = queryPlatform(CL, Id, Platform, DeviceIds)) {
      Platform.Problem = toString(std::move(Failed));
      continue;
    }
    for (cl_device_id DeviceId : DeviceIds) {
      DeviceInfo Info = queryDevice(Shared->Functions, DeviceId, Platform);
      Info.Platform = Index;
      Info.SharesMemory &= Shared->Knobs.SharedMemory != 0;
      Devices.emplace_back(std::make_unique<Context>(
          *Shared, Id, DeviceId, Platform.Name, std::move(Info)));
    }
  }
}

Expected<Device &> Runtime::best() {
  if (std::string Problem = problem(); !Problem.empty())
    return createStringError(Problem);
  return *max_element(Devices, [](const Device &A, const Device &B) {
    return A.info().score() < B.info().score();
  });
}

std::string Runtime::problem() const {
  if (Platforms.empty())
    return LoaderProblem;
  std::string Text = "no OpenCL device is usable";
  for (const PlatformInfo &Platform : Platforms)
    if (!Platform.Problem.empty())
      Text += "\n  " + Platform.Name + ": " + Platform.Problem;
  for (const Device &Each : Devices) {
    if (Each.info().isUsable())
      return "";
    Text += "\n  " + Each.info().Name + ": " + Each.info().Problem;
  }
  return Text;
}

static void describeDevice(raw_ostream &OS, size_t Index, const DeviceInfo &D) {
  OS << formatv("  Device {0}: {1}\n"
                "    type             {2}\n"
                "    driver           {3}\n"
                "    compute units    {4}\n"
                "    work-item sizes  {5} x {6} x {7}, {8} in a group\n",
                Index, D.Name, nameOf(D.Type), D.DriverVersion, D.ComputeUnits,
                D.MaxItemSizes[0], D.MaxItemSizes[1], D.MaxItemSizes[2],
                D.MaxGroupSize)
     << formatv("    global memory    {0} MiB, {1} MiB in one buffer\n"
                "    local memory     {2} KiB\n"
                "    format           {3}\n",
                D.GlobalMemory >> 20, D.MaxAllocation >> 20,
                D.LocalMemory >> 10, D.formatName());
  if (!D.isUsable()) {
    OS << "    not usable: " << D.Problem << '\n';
    return;
  }
  if (!D.Traits.HasDoubles)
    OS << "    note: it has no double\n";
  if (D.Traits.Format == BinaryFormat::SPIRV &&
      !(D.RoundsDivision && D.KeepsDenormals))
    OS << "    note: its float division, square root or denormals may differ "
          "from Java's\n";
}

void Runtime::describe(raw_ostream &OS) const {
  if (Platforms.empty())
    OS << LoaderProblem << '\n';
  for (auto [Index, Platform] : enumerate(Platforms)) {
    OS << formatv("Platform {0}: {1} ({2}), {3}\n", Index, Platform.Name,
                  Platform.Vendor, Platform.Version);
    if (!Platform.Problem.empty())
      OS << "  not usable: " << Platform.Problem << '\n';
    for (auto [DeviceIndex, Each] : enumerate(Devices))
      if (Each.info().Platform == Index)
        describeDevice(OS, DeviceIndex, Each.info());
  }
}

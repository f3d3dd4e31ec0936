//===- Program.cpp - A kernel that is built for a device ------------------===//

#include "BuiltProgram.h"
#include "PoCL.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace jvm2spirv;

Program::Program(std::unique_ptr<BuiltProgram> Built)
    : Built(std::move(Built)) {}
Program::~Program() = default;
const KernelInterface &Program::interface() const { return Built->Interface; }

Error BuiltProgram::takeKernel(unsigned Entry, KernelObject &Kernel) {
  std::scoped_lock Hold(Lock);
  auto &Idle = Entries[Entry].IdleKernels;
  if (Idle.empty()) {
    Kernel.Held.assign(Interface.Arguments.size(), std::nullopt);
    return Owner.CL.create(Kernel.Handle, Owner.CL.clCreateKernel, Handle.get(),
                           Interface.Entries[Entry].Name.c_str());
  }
  Kernel = std::move(Idle.back());
  Idle.pop_back();
  return Error::success();
}

void BuiltProgram::giveBack(unsigned Entry, KernelObject Kernel) {
  std::scoped_lock Hold(Lock);
  Entries[Entry].IdleKernels.push_back(std::move(Kernel));
}

static Error indexInterface(BuiltProgram &P) {
  for (auto [Number, A] : enumerate(P.Interface.Arguments)) {
    if (A.Dimension > 2 && (A.Kind == ArgumentKind::GlobalSize ||
                            A.Kind == ArgumentKind::GroupOffset))
      return createStringError("the argument " + A.Name + " has no dimension");
    P.ArgumentNumbers[A.Name] = Number;
    P.HasPassId |= A.Kind == ArgumentKind::PassId;
    if (A.Kind == ArgumentKind::GroupOffset)
      P.HasGroupOffset[A.Dimension] = true;
    if (A.Kind == ArgumentKind::GlobalSize)
      P.HasGlobalSize[A.Dimension] = true;
  }
  for (const Site &Each : P.Interface.Sites)
    P.MaxSiteWords = std::max(P.MaxSiteWords, Each.Words);
  if (P.Interface.Entries.empty() ||
      any_of(P.Interface.Entries,
             [](const Entry &E) { return is_contained(E.Coarsening, 0U); }))
    return createStringError("the interface has no entry that can be launched");
  return Error::success();
}

static Error checkArguments(const KernelInterface &Kernel,
                            const DeviceInfo &Info) {
  uint64_t Bytes = 0, Constants = 0;
  for (const Argument &A : Kernel.Arguments) {
    uint64_t Size = A.isBuffer() ? sizeof(uint64_t) : sizeInBytes(A.Type);
    Bytes = alignTo(Bytes, Size) + Size;
    Constants += A.Space == AddressSpace::Constant;
  }
  // A CPU's driver reports the least that OpenCL allows, and has no such limit.
  if (Info.Traits.IsCPU)
    return Error::success();
  if (Bytes > Info.MaxParameterBytes)
    return make_error<LimitError>(
        "the kernel's " + Twine(Kernel.Arguments.size()) + " arguments take " +
        Twine(Bytes) + " bytes, over the limit of " +
        Twine(Info.MaxParameterBytes) + " on " + Info.Name +
        " (CL_DEVICE_MAX_PARAMETER_SIZE); gather scalar fields into an array");
  if (Constants > Info.MaxConstantArguments &&
      Info.Traits.Format != BinaryFormat::PTX)
    return make_error<LimitError>(
        "the kernel's " + Twine(Constants) +
        " constant arrays are over the limit of " +
        Twine(Info.MaxConstantArguments) + " on " + Info.Name +
        " (CL_DEVICE_MAX_CONSTANT_ARGS); remove @Constant from some");
  return Error::success();
}

static Error createProgram(BuiltProgram &P, Program::Form Form,
                           StringRef Code) {
  const Context &Owner = P.Owner;
  const Driver &CL = Owner.CL;
  // NVIDIA's driver reads PTX up to a NUL.
  std::string Terminated = Code.str();
  const char *Text = Terminated.c_str();
  const auto *Bytes = reinterpret_cast<const unsigned char *>(Text);
  size_t Size = Code.size();
  if (Form == Program::Form::Source)
    return CL.create(P.Handle, CL.clCreateProgramWithSource, Owner.handle(), 1U,
                     &Text, &Size);
  if (!Owner.Info.isUsable())
    return createStringError(Owner.Info.Name +
                             " is not usable: " + Owner.Info.Problem);
  if (Form == Program::Form::Compiled &&
      Owner.Info.Traits.Format == BinaryFormat::SPIRV)
    return CL.create(P.Handle, CL.clCreateProgramWithIL, Owner.handle(), Bytes,
                     Size);
  return CL.create(P.Handle, CL.clCreateProgramWithBinary, Owner.handle(), 1U,
                   &Owner.Id, &Size, &Bytes, nullptr);
}

static StringRef impliedOptions(const BuiltProgram &P, Program::Form Form) {
  if (Form == Program::Form::Source)
    return "-cl-kernel-arg-info ";
  if (P.Owner.Info.Traits.Format == BinaryFormat::PTX)
    return "";
  if (P.Interface.FastMath)
    return "-cl-unsafe-math-optimizations ";
  return P.Owner.Info.RoundsDivision ? "-cl-fp32-correctly-rounded-divide-sqrt "
                                     : "";
}

static Error buildProgram(BuiltProgram &P, const std::string &Options) {
  const Driver &CL = P.Owner.CL;
  return handleErrors(CL.call(CL.clBuildProgram, P.Handle.get(), 1U,
                              &P.Owner.Id, Options.c_str(), nullptr, nullptr),
                      [&](std::unique_ptr<DriverError> Fault) -> Error {
                        consumeError(CL.query(
                            Fault->BuildLog, CL.clGetProgramBuildInfo,
                            P.Handle.get(), P.Owner.Id, CL_PROGRAM_BUILD_LOG));
                        return {std::move(Fault)};
                      });
}

static cl_kernel_arg_address_qualifier qualifierOf(AddressSpace Space) {
  if (Space == AddressSpace::Private)
    return CL_KERNEL_ARG_ADDRESS_PRIVATE;
  return Space == AddressSpace::Local ? CL_KERNEL_ARG_ADDRESS_LOCAL
                                      : CL_KERNEL_ARG_ADDRESS_GLOBAL;
}

/// A driver takes a number in the place of a buffer for an address.
static Error checkSourceParameters(const BuiltProgram &P, cl_kernel Kernel) {
  const Driver &CL = P.Owner.CL;
  const std::string &Name = P.Interface.Entries.front().Name;
  cl_uint Count = 0;
  JVM2SPIRV_TRY(
      CL.query(Count, CL.clGetKernelInfo, Kernel, CL_KERNEL_NUM_ARGS));
  if (Count != P.Interface.Arguments.size())
    return createStringError("the kernel " + Name + " has " + Twine(Count) +
                             " parameters, not " +
                             Twine(P.Interface.Arguments.size()));
  for (cl_uint I = 0; I != Count; ++I) {
    cl_kernel_arg_address_qualifier Found = 0;
    JVM2SPIRV_TRY(CL.query(Found, CL.clGetKernelArgInfo, Kernel, I,
                           CL_KERNEL_ARG_ADDRESS_QUALIFIER));
    if (Found == CL_KERNEL_ARG_ADDRESS_CONSTANT)
      Found = CL_KERNEL_ARG_ADDRESS_GLOBAL;
    if (Found != qualifierOf(P.Interface.Arguments[I].Space))
      return createStringError(
          "parameter " + Twine(I) + " of the kernel " + Name +
          " is in another address space than its argument");
  }
  return Error::success();
}

static Error queryEntry(BuiltProgram &P, Program::Form Form, unsigned Number) {
  const Driver &CL = P.Owner.CL;
  KernelObject Kernel;
  JVM2SPIRV_TRY(P.takeKernel(Number, Kernel));
  auto Query = [&](auto &Value, cl_kernel_work_group_info Key) {
    return CL.query(Value, CL.clGetKernelWorkGroupInfo, Kernel.Handle.get(),
                    P.Owner.Id, Key);
  };
  BuiltEntry &E = P.Entries[Number];
  JVM2SPIRV_TRY(Query(E.Limits.MaxGroupSize, CL_KERNEL_WORK_GROUP_SIZE));
  JVM2SPIRV_TRY(Query(E.Limits.PreferredGroupMultiple,
                      CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
  JVM2SPIRV_TRY(Query(E.Limits.LocalMemory, CL_KERNEL_LOCAL_MEM_SIZE));
  JVM2SPIRV_TRY(Query(E.Limits.PrivateMemory, CL_KERNEL_PRIVATE_MEM_SIZE));
  JVM2SPIRV_TRY(Query(E.RequiredGroup, CL_KERNEL_COMPILE_WORK_GROUP_SIZE));
  uint64_t Private = P.Interface.Entries[Number].PrivateBytes;
  E.Limits.PrivateMemory = std::max(E.Limits.PrivateMemory, Private);
  if (Private && pocl::isPlatform(P.Owner.PlatformName))
    E.Limits.MaxGroupSize =
        std::min(E.Limits.MaxGroupSize, pocl::MaxGroupPrivateBytes / Private);
  if (Form == Program::Form::Source)
    JVM2SPIRV_TRY(checkSourceParameters(P, Kernel.Handle.get()));
  P.giveBack(Number, std::move(Kernel));
  return Error::success();
}

Expected<std::unique_ptr<Program>> Program::build(Device &Target,
                                                  KernelInterface Interface,
                                                  Form Kind, StringRef Code,
                                                  StringRef Options) {
  Context &Owner = Target.context();
  auto P = std::make_unique<BuiltProgram>(Owner, std::move(Interface));
  P->NeedsAlignedBuffers =
      Kind == Form::Source &&
      any_of(P->Interface.Arguments, [](const Argument &A) {
        return A.isBuffer() && A.Type == ScalarType::Byte;
      });
  P->Entries.resize(P->Interface.Entries.size());
  JVM2SPIRV_TRY(indexInterface(*P));
  JVM2SPIRV_TRY(checkArguments(P->Interface, Owner.Info));
  if (pocl::isPlatform(Owner.PlatformName))
    JVM2SPIRV_TRY(pocl::checkCacheFolder());
  JVM2SPIRV_TRY(Owner.open());
  JVM2SPIRV_TRY(runOnDriverThread(Owner.Knobs.SignalFilter, [&]() -> Error {
    JVM2SPIRV_TRY(createProgram(*P, Kind, Code));
    JVM2SPIRV_TRY(buildProgram(*P, (impliedOptions(*P, Kind) + Options).str()));
    for (unsigned Number = 0; Number != P->Entries.size(); ++Number)
      JVM2SPIRV_TRY(queryEntry(*P, Kind, Number));
    return Error::success();
  }));
  return std::make_unique<Program>(std::move(P));
}

KernelLimits Program::limits() const {
  KernelLimits All = Built->Entries.back().Limits;
  for (const BuiltEntry &E : Built->Entries) {
    All.LocalMemory = std::max(All.LocalMemory, E.Limits.LocalMemory);
    All.PrivateMemory = std::max(All.PrivateMemory, E.Limits.PrivateMemory);
  }
  return All;
}

Expected<std::string> Program::driverBinary() const {
  const Context &Owner = Built->Owner;
  // NVIDIA's binary is the PTX again. PoCL would compile every entry once more
  // to make one. Both keep a cache of their own.
  if (Owner.Info.Traits.Format == BinaryFormat::PTX ||
      pocl::isPlatform(Owner.PlatformName))
    return "";
  const Driver &CL = Owner.CL;
  std::string Binary;
  JVM2SPIRV_TRY(runOnDriverThread(Owner.Knobs.SignalFilter, [&]() -> Error {
    size_t Size = 0;
    JVM2SPIRV_TRY(CL.query(Size, CL.clGetProgramInfo, Built->Handle.get(),
                           CL_PROGRAM_BINARY_SIZES));
    Binary.resize(Size);
    char *Bytes = Binary.data();
    return CL.query(Bytes, CL.clGetProgramInfo, Built->Handle.get(),
                    CL_PROGRAM_BINARIES);
  }));
  return Binary;
}

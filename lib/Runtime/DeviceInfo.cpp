//===- DeviceInfo.cpp - Asks a driver about a device ----------------------===//

#include "DeviceInfo.h"
#include "PoCL.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <CL/cl_ext.h>

using namespace llvm;
using namespace jvm2spirv;

namespace {
/// Keeps the first error, so that a run of queries needs one check.
class DeviceQueries {
public:
  DeviceQueries(const OpenCL &Functions, cl_device_id Id, StringRef Platform)
      : CL(Functions, "a device of " + Platform.str()), Id(Id) {}

  template <typename Value> Value get(cl_device_info Key) {
    Value Result{};
    if (Error Failed = CL.query(Result, CL.clGetDeviceInfo, Id, Key)) {
      std::string Message = toString(std::move(Failed));
      Problem = Problem.empty() ? Message : Problem;
    }
    return Result;
  }
  /// For what a device of an older version does not know.
  template <typename Value> Value getIfKnown(cl_device_info Key) {
    Value Result{};
    return errorToBool(CL.query(Result, CL.clGetDeviceInfo, Id, Key)) ? Value{}
                                                                      : Result;
  }
  const std::string &problem() const { return Problem; }

private:
  Driver CL;
  cl_device_id Id;
  std::string Problem;
};
} // namespace

StringRef jvm2spirv::nameOf(DeviceType Type) {
  static constexpr StringLiteral Names[] = {"OTHER", "CPU", "ACCELERATOR",
                                            "GPU"};
  return Names[static_cast<size_t>(Type)];
}

StringRef DeviceInfo::formatName() const {
  if (!isUsable())
    return "none";
  return Traits.Format == BinaryFormat::PTX ? "PTX" : "SPIR-V";
}

uint64_t DeviceInfo::score() const {
  if (!isUsable())
    return 0;
  uint64_t Class = 2 * static_cast<uint64_t>(Type) + (Integrated ? 1 : 2);
  return Class << 32 | std::min<uint64_t>(ComputeUnits * ClockMHz, UINT32_MAX);
}

static DeviceType typeOf(cl_device_type Bits) {
  if (Bits & CL_DEVICE_TYPE_CPU)
    return DeviceType::CPU;
  if (Bits & CL_DEVICE_TYPE_GPU)
    return DeviceType::GPU;
  return Bits & CL_DEVICE_TYPE_ACCELERATOR ? DeviceType::Accelerator
                                           : DeviceType::Other;
}

static void queryLimits(DeviceQueries &Q, DeviceInfo &Info) {
  Info.ComputeUnits = std::max(1U, Q.get<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS));
  Info.ClockMHz = Q.get<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY);
  Info.MaxGroupSize = Q.get<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  auto Sizes = Q.get<std::array<size_t, 8>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  for (unsigned D = 0; D != 3; ++D)
    Info.MaxItemSizes[D] = std::max<size_t>(1, Sizes[D]);
  Info.LocalMemory = Q.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  Info.GlobalMemory = Q.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  Info.MaxAllocation = Q.get<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  Info.MaxParameterBytes = Q.get<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE);
  Info.MaxConstantArguments = Q.get<cl_uint>(CL_DEVICE_MAX_CONSTANT_ARGS);
  Info.Integrated = Q.getIfKnown<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY);
  auto Floats = Q.get<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  Info.RoundsDivision = Floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  Info.KeepsDenormals = Floats & CL_FP_DENORM;
}

static DeviceTraits queryTraits(DeviceQueries &Q, DeviceType Type) {
  auto Extensions = Q.get<std::string>(CL_DEVICE_EXTENSIONS);
  auto Has = [&](StringRef Name) {
    return is_contained(split(Extensions, ' '), Name);
  };
  DeviceTraits Traits;
  Traits.IsCPU = Type == DeviceType::CPU;
  Traits.HasDoubles = Has("cl_khr_fp64");
  Traits.HasLongAtomics =
      Has("cl_khr_int64_base_atomics") && Has("cl_khr_int64_extended_atomics");
  Traits.HasSubGroups =
      Has("cl_khr_subgroup_shuffle") && Has("cl_khr_subgroup_ballot");
  if (Traits.IsCPU)
    Traits.FloatLanes =
        std::max(1U, Q.get<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT));
  if (Has("cl_nv_device_attribute_query")) {
    Traits.Format = BinaryFormat::PTX;
    Traits.HasSubGroups = true;
    Traits.ComputeCapability =
        10 * Q.get<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
        Q.get<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  }
  return Traits;
}

static StringRef whatToInstall(StringRef Platform) {
  if (pocl::isPlatform(Platform))
    return "install a PoCL that is built with SPIR-V support, such as "
           "conda-forge's pocl 7.1";
  if (Platform.contains("Intel"))
    return "install a current Intel OpenCL runtime";
  return "install a driver that has cl_khr_il_program, such as Mesa's Rusticl, "
         "or PoCL 7.1 for a CPU";
}

static std::string findProblem(DeviceQueries &Q, const OpenCL &Functions,
                               const DeviceInfo &Info, StringRef Platform) {
  if (!Q.get<cl_bool>(CL_DEVICE_AVAILABLE))
    return "its driver says that it is not available";
  if (Q.get<cl_uint>(CL_DEVICE_ADDRESS_BITS) != 64 ||
      !Q.get<cl_bool>(CL_DEVICE_ENDIAN_LITTLE))
    return "it does not have 64-bit little-endian addresses";
  if (Info.Traits.Format == BinaryFormat::PTX)
    return "";
  if (!StringRef(Q.getIfKnown<std::string>(CL_DEVICE_IL_VERSION))
           .contains("SPIR-V"))
    return ("its driver takes neither SPIR-V nor PTX; " +
            whatToInstall(Platform))
        .str();
  if (!Functions.clCreateProgramWithIL.Call)
    return "the ICD loader has no clCreateProgramWithIL; install ocl-icd 2.2.9 "
           "or later";
  return "";
}

DeviceInfo jvm2spirv::queryDevice(const OpenCL &Functions, cl_device_id Id,
                                  const PlatformInfo &Platform) {
  DeviceQueries Q(Functions, Id, Platform.Name);
  DeviceInfo Info;
  Info.Name = Q.get<std::string>(CL_DEVICE_NAME);
  Info.DriverVersion = Q.get<std::string>(CL_DRIVER_VERSION);
  Info.Type = typeOf(Q.get<cl_device_type>(CL_DEVICE_TYPE));
  Info.Traits = queryTraits(Q, Info.Type);
  bool IsPoCL = pocl::isPlatform(Platform.Name);
  // PoCL's sub-group is a whole row of the group, which a ballot cannot hold.
  if (Info.Traits.IsCPU && IsPoCL)
    Info.Traits.HasSubGroups = false;
  Info.Traits.KeepsArithmetic = IsPoCL;
  queryLimits(Q, Info);
  Info.SharesMemory =
      Info.Traits.IsCPU && Functions.clSetKernelArgSVMPointer.Call &&
      Q.getIfKnown<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES) &
          CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
  Info.Problem = findProblem(Q, Functions, Info, Platform.Name);
  if (!Q.problem().empty())
    Info.Problem = Q.problem();
  return Info;
}

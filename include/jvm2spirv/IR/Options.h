//===- Options.h - How to compile, and for what -----------------*- C++ -*-===//

#ifndef JVM2SPIRV_IR_OPTIONS_H
#define JVM2SPIRV_IR_OPTIONS_H

#include <cstdint>
#include <string>

namespace jvm2spirv {

enum class BinaryFormat : uint8_t { SPIRV, PTX };

struct DeviceTraits {
  BinaryFormat Format = BinaryFormat::SPIRV;
  bool IsCPU = false;
  bool HasDoubles = true;
  bool HasLongAtomics = true;
  bool HasSubGroups = false;
  /// A CPU's driver is known not to change floating-point results.
  bool KeepsArithmetic = false;
  unsigned FloatLanes = 1;         ///< A CPU's native float vector width.
  unsigned ComputeCapability = 90; ///< For PTX: 90 is sm_90.
};

/// Files outside the library that a target needs.
struct ToolPaths {
  std::string Translator, Validator, Disassembler, LibDevice;
  unsigned TimeoutSeconds = 120; ///< For each run of a program.
};

struct CompileOptions {
  DeviceTraits Device;
  ToolPaths Tools;
  unsigned OptLevel = 3;
  bool FastMath = false;
  bool Checks = true;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_IR_OPTIONS_H

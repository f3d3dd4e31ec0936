//===- KernelInterface.h - The one description of a kernel ------*- C++ -*-===//
//
// The compiler emits this beside the binary, and a host binds arguments from
// it alone. docs/interface.md is the contract, JSON form included.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_INTERFACE_KERNELINTERFACE_H
#define JVM2SPIRV_INTERFACE_KERNELINTERFACE_H

#include "jvm2spirv/Interface/LaunchExpr.h"
#include "jvm2spirv/Interface/Shape.h"

namespace jvm2spirv {

enum class ScalarType : uint8_t {
  Boolean,
  Byte,
  Char,
  Short,
  Int,
  Long,
  Float,
  Double,
  Handle, ///< A reference, as an i32.
};
unsigned sizeInBytes(ScalarType);

enum class ArgumentKind : uint8_t {
  // Values that the host reads from the kernel object.
  Scalar,
  Length,
  Row,
  // Buffers that the host fills from it.
  Cell,
  Array,
  Layout,
  Memory,
  Column,
  Starts,
  Lengths,
  Elements,
  Pool,
  // Values that come with the launch.
  PassId,
  GlobalSize,
  GroupOffset,
  Computed,
  // Buffers that come with the launch.
  Scratch,
  Status,
  Output,
};

struct Argument {
  std::string Name; ///< Unique within the kernel, and a C identifier.
  ArgumentKind Kind = ArgumentKind::Scalar;
  ScalarType Type = ScalarType::Int; ///< Of the value, or of an element.
  /// Private for an argument that is passed by value.
  AddressSpace Space = AddressSpace::Private;
  std::string Path;      ///< For people: "this$0.weights.length".
  int Object = NoObject; ///< A step of the Reach.
  std::string Table, Owner, Field;
  unsigned Dimension = 0;
  /// Scratch: elements for each work-item, or for the group if it is local.
  /// Pool: the rows that a work-item takes, counting a loop's body once.
  /// Computed: the value.
  std::optional<LaunchExpr> Size;
  bool Reads = false, Writes = false;

  bool isBuffer() const { return Space != AddressSpace::Private; }
};

/// The elements [Begin, End) of a buffer outside which an entry touches none.
struct Footprint {
  std::string Argument;
  LaunchExpr Begin, End;
  /// Each of them is written, and none is read before that.
  bool Overwritten = false;
  /// If present, \c Overwritten holds only where this has a value other than 0.
  std::optional<LaunchExpr> Provided;
};

/// One kernel function of the binary. All take the same arguments.
struct Entry {
  std::string Name;
  std::optional<LaunchExpr> When; ///< The last entry has no precondition.
  /// How many work-items of the range one of the device's work-items runs.
  std::array<unsigned, 3> Coarsening = {1, 1, 1};
  /// The device's group size to use where the user gave none; 0 for any.
  std::array<unsigned, 3> PreferredGroup = {0, 0, 0};
  bool CanFail = false; ///< It may write the failure record.
  /// How long a loop runs may depend on memory or on floating point.
  bool LoopsOnData = false;
  uint64_t PrivateBytes = 0; ///< Of one work-item's arrays and objects.
  std::vector<Footprint> Footprints;
};

/// A place where the kernel fails or prints.
struct Site {
  unsigned Words = 0; ///< How many 64-bit words the kernel records.
  /// How the host makes the exception or the text from those words.
  llvm::json::Value Recipe = nullptr;
};

/// Where a StructArray keeps one scalar, or one fixed-length array.
struct StructMember {
  std::string Path; ///< "position.x"
  ScalarType Type = ScalarType::Int;
  unsigned Count = 1;
  unsigned Column = 0, Offset = 0, Stride = 0; ///< The last two in bytes.
};

struct StructLayout {
  std::string Class;
  std::vector<StructMember> Members;
};

struct KernelInterface {
  static constexpr unsigned FormatVersion = 1;

  std::string Class, Method;
  Reach Reached;
  Shape Objects;
  std::vector<Argument> Arguments;
  std::vector<Entry> Entries; ///< Launch the first whose precondition holds.
  std::vector<Site> Sites;
  std::vector<StructLayout> Structs;
  /// The kernel has a barrier or local memory, or asks about its group. If
  /// not, the host chooses any group size and rounds the range up to it.
  bool ObservesGroup = false;
  bool FastMath = false;
};

llvm::json::Value toJSON(const Argument &);
llvm::json::Value toJSON(const Entry &);
llvm::json::Value toJSON(const KernelInterface &);
bool fromJSON(const llvm::json::Value &, Argument &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Entry &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, KernelInterface &, llvm::json::Path);

} // namespace jvm2spirv

#endif // JVM2SPIRV_INTERFACE_KERNELINTERFACE_H

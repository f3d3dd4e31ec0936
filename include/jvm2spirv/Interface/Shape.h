//===- Shape.h - What a kernel reaches, and what is there -------*- C++ -*-===//
//
// The compiler asks (Reach) and the host answers (Shape). A binary is good for
// every kernel object that gives the same answer. Class names are the JVM's
// internal ones: "java/lang/Integer", "[F". See docs/interface.md.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_INTERFACE_SHAPE_H
#define JVM2SPIRV_INTERFACE_SHAPE_H

#include "jvm2spirv/Support/LLVM.h"
#include "llvm/Support/JSON.h"
#include <string>
#include <vector>

namespace jvm2spirv {

/// SPIR's numbering, which the IR uses until a target maps it.
enum class AddressSpace : uint8_t { Private, Global, Constant, Local };

/// The parent of a static field, and of step 0, the kernel object.
inline constexpr int NoObject = -1;

/// A reference field, or a static final scalar, that the kernel reads.
struct Step {
  int Parent = NoObject; ///< An earlier step.
  std::string Owner;     ///< The class that declares the field.
  std::string Field;
  /// If not negative, the step is this element of the parent array instead.
  int Index = -1;
  AddressSpace Space = AddressSpace::Global; ///< From the field's annotation.
  bool Elements = false;   ///< The kernel uses this array's references.
  bool Rearranged = false; ///< It moves them, so the array cannot be dense.
  bool Tabled = false;     ///< It needs the object to be a row of a table.

  bool operator==(const Step &) const = default;
};

/// A reference field of a table's class, or, with no field, the elements of a
/// table of reference arrays.
struct Link {
  std::string Table, Owner, Field;

  bool operator==(const Link &) const = default;
};

struct Reach {
  std::vector<Step> Steps;
  std::vector<Link> Links;
  /// Classes that need a table whether or not the host has such objects.
  std::vector<std::string> Tables;
  /// Classes that the host initialises before it answers.
  std::vector<std::string> Initialised;

  bool operator==(const Reach &) const = default;
};

enum class Form : uint8_t {
  Unused,   ///< The parent is null or a row, or the scalar's value is unknown.
  Null,     ///< The field holds null.
  Same,     ///< The object of an earlier step.
  Object,   ///< An object whose fields become arguments.
  Array,    ///< One buffer, of primitives or of handles.
  Dense,    ///< A rectangular nested array in one row-major buffer.
  Ragged,   ///< Any other nested array in local memory.
  Row,      ///< A row of the table of its class.
  Memory,   ///< Off-heap memory: a resident array or a struct column.
  Constant, ///< A static final scalar.
};

/// What the host found at one step.
struct Found {
  Form Kind = Form::Unused;
  std::string Class;        ///< The exact class.
  int SameAs = NoObject;    ///< For Form::Same.
  int64_t Bits = 0;         ///< For Form::Constant.
  std::string ElementClass; ///< For the storage of a StructArray.
  bool Large = false;       ///< A constant array that must live in global.

  bool operator==(const Found &) const = default;
};

struct Shape {
  std::vector<Found> Objects;      ///< One for each step.
  std::vector<std::string> Tables; ///< Sorted.
  bool KernelInTables = false;     ///< A table refers to the kernel object.

  bool operator==(const Shape &) const = default;
};

/// In device memory a reference is an i32 handle: `row << tagBits | table`.
inline constexpr int32_t NullHandle = -1, KernelHandle = -2;
inline unsigned tagBits(const Shape &S) {
  return S.Tables.size() < 2 ? 0 : llvm::Log2_64_Ceil(S.Tables.size());
}

llvm::json::Value toJSON(const Reach &);
llvm::json::Value toJSON(const Shape &);
bool fromJSON(const llvm::json::Value &, Reach &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Shape &, llvm::json::Path);

} // namespace jvm2spirv

#endif // JVM2SPIRV_INTERFACE_SHAPE_H

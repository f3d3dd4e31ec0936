//===- Item.h - A scratch copy of a kernel, and its tile --------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_TRANSFORMS_SPECIALISE_ITEM_H
#define JVM2SPIRV_LIB_TRANSFORMS_SPECIALISE_ITEM_H

#include "jvm2spirv/IR/Options.h"
#include "jvm2spirv/Interface/KernelInterface.h"
#include <memory>

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace jvm2spirv {

/// A copy of a kernel in the form that LaneShapes asks for, which sees its
/// range as columns and rows. They are the first two ids, or the remainder and
/// the quotient of the first id if the kernel divides that by a width. In a
/// kernel that observes its group, the column is the first local id.
class Item {
public:
  /// Gives null if the kernel's work-items cannot run in lock step.
  static std::unique_ptr<Item> create(llvm::Function &Kernel);
  Item(const Item &) = delete;
  Item &operator=(const Item &) = delete;
  ~Item();

  llvm::Function &Body;
  llvm::Instruction *Column = nullptr, *Row = nullptr;
  /// That width, if any: a constant, or a parameter of the copy.
  llvm::Value *Width = nullptr;
  /// The group's first size, if the kernel observes its group.
  llvm::Instruction *GroupWidth = nullptr;

private:
  explicit Item(llvm::Function &Body) : Body(Body) {}
  bool prepareFlow();
  void findIds();
  void splitId();
  void splitAtGroups();
};

/// What the runtime promises of the start of a global buffer on a GPU.
inline constexpr unsigned GPUBufferAlignment = 16;
/// A GPU's group of threads has a patch this many tiles wide.
inline constexpr unsigned StripColumns = 16;

/// The work-items that one of the device's work-items runs.
struct Tile {
  unsigned Columns = 1, Rows = 1;
  std::optional<LaunchExpr> When;
  std::array<unsigned, 3> PreferredGroup = {0, 0, 0};
  /// The parameters that \c When requires to be multiples of \c Columns.
  SmallVector<unsigned> Multiples;
};

/// Gives nothing if no tile would pay. Raises the alignment of the item's
/// accesses to what the tile's first lane has.
std::optional<Tile> chooseTile(Item &, const DeviceTraits &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TRANSFORMS_SPECIALISE_ITEM_H

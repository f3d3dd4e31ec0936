//===- Placement.h - Where the objects that a kernel makes live -*- C++ -*-===//
//
// A device has no heap. Each allocation site gets the cheapest of three homes:
//
// Value: once the object is merged with another or stored, nothing writes it.
//   Its fields then travel with each reference to it, as SSA values.
// Slots: it is an array, or it changes later. The site has as many private
//   slots as can be alive at once, and takes one that no reference names.
// Pool: the host will see it. It is a row of a table from the start, unless it
//   is a value that the kernel is done with once it is stored.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LOWER_PLACEMENT_H
#define JVM2SPIRV_LIB_FRONTEND_LOWER_PLACEMENT_H

#include "Link/PointsTo.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace jvm2spirv::frontend {

/// The scalars that make up a value: itself, or for a reference a tag, an index
/// and the fields of the value objects that it may name.
struct Layout {
  llvm::Type *Scalar = nullptr;
  ObjectSet Objects;
  std::vector<std::pair<const FieldInfo *, const Layout *>> Fields;
  SmallVector<llvm::Type *, 2> Types; ///< Flattened, in that order.
};

/// A field, or the elements, of every instance of an object.
using Cell = std::pair<ObjectId, const FieldInfo *>;

struct Slots {
  unsigned Count = 1;
  /// Where a reference to an earlier instance may be when the site allocates.
  SmallVector<llvm::Value *> Live;
  SmallVector<Cell> Holders;
};

class Placement {
public:
  Placement(Program &, PointsTo &, llvm::Function &);

  /// The sites that must allocate rows, and do not yet.
  llvm::DenseSet<const llvm::Value *> findPooledSites();

  bool isValue(ObjectId Id) const { return Values.contains(Id); }
  bool repeats(const llvm::Instruction &I) const;
  /// Refuses the kernel if there is no bound on their number.
  const Slots &slotsOf(llvm::CallBase &Site);

  const Layout &layoutOf(llvm::Value *);
  /// Of a cell of a new object, or a private field of the kernel.
  const Layout &layoutOf(Cell);
  /// Whether one of \p Objects is allocated by \p Site.
  bool isFrom(ArrayRef<ObjectId> Objects, const llvm::Value *Site) const;

private:
  void findValues(llvm::Function &);
  void limitValues();
  const Layout &layoutOf(llvm::Type *, const ObjectSet &);
  unsigned countReferences(const Layout &, const llvm::Value *Site) const;
  SmallVector<llvm::Value *> liveAfter(const llvm::Instruction &);
  const llvm::SmallPtrSetImpl<const llvm::BasicBlock *> &
  liveOut(llvm::Instruction &);
  /// The references that may name what \p Site allocated, after \p Point.
  Slots findReferences(const llvm::Instruction &Point, const llvm::Value *Site);
  std::optional<uint64_t> countInstances(ObjectId);

  Program &P;
  PointsTo &Facts;
  ObjectGraph &Graph;
  llvm::DenseSet<ObjectId> Values;
  llvm::DenseSet<const llvm::BasicBlock *> InCycles;
  std::vector<llvm::Instruction *> References; ///< That may name new objects.
  std::vector<llvm::CallBase *> Escapes;
  std::map<std::pair<llvm::Type *, ObjectSet>, Layout> Layouts;
  std::map<const llvm::Value *, Slots> SlotsOf;
  llvm::DenseSet<const llvm::Value *> Counting;
  std::map<const llvm::Value *, llvm::SmallPtrSet<const llvm::BasicBlock *, 4>>
      LiveOut;
};

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LOWER_PLACEMENT_H

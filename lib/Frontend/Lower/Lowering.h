//===- Lowering.h - Rewrites objects as scalars and buffers -----*- C++ -*-===//
//
// A reference becomes a tag, which is the number of an abstract object, and an
// index within it. An access branches on the tag if it must, so each load and
// store knows its address space and no pointer is ever generic or stored.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LOWER_LOWERING_H
#define JVM2SPIRV_LIB_FRONTEND_LOWER_LOWERING_H

#include "Lower/KernelArguments.h"
#include "Lower/NewArrays.h"
#include "Lower/Placement.h"

namespace jvm2spirv::frontend {

/// A value in the new function. What is missing is zero, or null.
struct Parts {
  Value *Scalar = nullptr;   ///< The value itself, or a reference's tag.
  Value *Index = nullptr;    ///< A row, a slot, or a value object's identity.
  std::vector<Parts> Fields; ///< Of a value object.
  const FieldInfo *Field = nullptr; ///< Which of those this is.
  /// Set for a value object straight from its site, whose fields are still in
  /// the site's one slot.
  ObjectId Staged = NullObject;

  Parts field(const FieldInfo *Wanted) const {
    auto It = llvm::find_if(Fields,
                            [&](const Parts &F) { return F.Field == Wanted; });
    return It == Fields.end() ? Parts() : *It;
  }
};

/// Private memory for one scalar of a cell, in each instance.
struct Slab {
  llvm::Type *Element;
  SmallVector<llvm::AllocaInst *, 1> Registers; ///< If there are few.
  Value *Base = nullptr;                        ///< Otherwise.
};

class Lowering {
public:
  Lowering(Program &, PointsTo &, Placement &, llvm::Function &Source);

  /// Gives the kernel function, and adds its sites.
  Expected<llvm::Function &> run(StringRef Name, std::vector<Site> &Sites);

private:
  using Op = const ObjectOp &;
  using Call = llvm::CallBase;
  using PerObject = llvm::function_ref<Parts(ObjectId)>;

  // Lowering.cpp: the function.
  void lowerBlock(llvm::BasicBlock &);
  void completePhi(llvm::PHINode &);
  Parts lower(llvm::Instruction &);
  Parts lower(Call &, Op);
  Parts copy(llvm::Instruction &);
  Parts refuse(const Twine &Message, const Twine &Help);

  void noteUnknownUse(llvm::Instruction &);
  void refuseAbsentFields();

  // References.cpp
  Parts get(Value *Old);
  Value *scalar(Value *Old) { return get(Old).Scalar; }
  Parts reference(ObjectId, Value *Index = nullptr);
  Parts referenceAt(int Step);
  Value *is(const Parts &, ObjectId);
  Value *isOneOf(Value *Old, llvm::function_ref<bool(ObjectId)>);
  void flatten(const Parts &, const Layout &, SmallVectorImpl<Value *> &);
  SmallVector<Value *> flatten(const Parts &, const Layout &);
  Parts assemble(const Layout &, ArrayRef<Value *> &);
  Parts assembleAll(const Layout &L, ArrayRef<Value *> All) {
    return assemble(L, All);
  }
  /// Gives \p Each of the one that \p Object is. \p Result is null for none.
  Parts dispatch(const Parts &Object, ArrayRef<ObjectId>, const Layout *Result,
                 PerObject Each);
  /// The same without branches, for scalars that are safe to compute anyway.
  Value *selectOver(const Parts &Object, ArrayRef<ObjectId>,
                    llvm::function_ref<Value *(ObjectId)> Each);
  Value *areSame(Value *OldLeft, Value *OldRight);
  Parts decode(Value *Handle, StringRef Descriptor);
  Value *encode(const Parts &, const ObjectSet &);
  Value *handleOf(ObjectId Row, Value *Index);
  Parts refuseStore(const AbstractObject &);
  /// Memory that the host or the group shares holds handles for references.
  Parts loadShared(Value *Address, StringRef Descriptor);
  void storeShared(Value *Address, StringRef Descriptor, const Parts &,
                   const ObjectSet &);

  // Fields.cpp
  /// The Scalar or Cell argument of a field of a host object, or a static.
  Value *hostField(ArgumentKind, int Step, const FieldInfo &);
  Value *column(ObjectId Row, const FieldInfo &, Value *Index);
  /// Null if the field is an argument, or private.
  Value *addressOfField(ObjectId, const Parts &, const FieldInfo &);
  Parts loadField(Value *Address, const FieldInfo &);
  void storeField(Value *Address, const FieldInfo &, const Parts &,
                  const ObjectSet &);
  Parts readHostField(int Step, const FieldInfo &);
  Parts readField(ObjectId, const Parts &, const FieldInfo &);
  void writeField(ObjectId, const Parts &, const FieldInfo &, const Parts &,
                  const ObjectSet &);
  Parts lowerGetField(Call &, const FieldInfo &);
  void lowerPutField(Call &, const FieldInfo &);

  // Arrays.cpp
  AddressSpace spaceOf(const AbstractObject &Array);
  Value *hostBuffer(const AbstractObject &Array);
  Value *hostLength(const AbstractObject &Array, unsigned Dimension);
  Value *loadLayout(const AbstractObject &Array, Value *Index);
  /// An address in the Starts, Lengths or Elements of a table of arrays.
  Value *tableBuffer(const AbstractObject &Row, ArgumentKind, Value *Index);
  Value *lengthOf(ObjectId, const Parts &);
  Value *positionOf(ObjectId, const Parts &, Value *Index);
  /// Null if the array is private.
  Value *addressOfElement(ObjectId, const Parts &, Value *Index);
  /// One address for all of \p Arrays, or null if that takes a branch.
  Value *commonAddress(ArrayRef<ObjectId> Arrays, const Parts &, Value *Index);
  Parts readElement(ObjectId, const Parts &, Value *Index);
  void writeElement(ObjectId, const Parts &, Value *Index, const Parts &,
                    const ObjectSet &);
  void checkWritable(ArrayRef<ObjectId>);
  Parts lowerLength(Call &);
  Parts lowerLoad(Call &);
  void lowerStore(Call &);
  Value *lowerStorable(Call &);
  void lowerRequire(Call &, Op);

  // Atomics.cpp
  Value *addressInMemory(const AbstractObject &, Value *Offset);
  Parts lowerMemoryAccess(Call &, Op);
  Parts lowerAtomic(Call &, Op);

  // Allocation.cpp
  ArrayRef<Slab> slabsOf(Cell);
  Parts loadPrivate(Cell, Value *Position);
  void storePrivate(Cell, Value *Position, const Parts &);
  SmallVector<Value *> lengthsOf(const AbstractObject &Fresh, unsigned Levels);
  unsigned capacityOf(const AbstractObject &Array);
  Value *cellCount(ObjectId);
  void forEachInstance(ObjectId, llvm::function_ref<void(Value *)> Body);
  void initialisePrivateState();
  Value *findFreeSlot(Call &Site);
  Value *allocateRow(ObjectId Row);
  Value *moveToPool(ObjectId, const Parts &);
  Parts lowerNew(Call &, Op);
  Parts lowerNewArray(Call &, Op);

  // Recipes.cpp
  struct Operand {
    Parts Lowered;
    ObjectSet Objects;
  };
  struct Record {
    SmallVector<Value *> Words;
    unsigned Depth = 0, Nodes = 0;
  };
  llvm::json::Value fill(const llvm::json::Value &Recipe, ArrayRef<Operand>,
                         const llvm::DILocation *, Record &);
  llvm::json::Value choose(const Operand &, Record &,
                           llvm::function_ref<llvm::json::Value(ObjectId)>);
  llvm::json::Value describe(const Operand &, Record &);
  llvm::json::Value describeFresh(ObjectId, const Parts &, Record &);
  void spread(const Operand &Array, llvm::json::Array &Into, Record &);
  void emitSite(Value *Holds, llvm::json::Value Recipe, const Record &);
  void require(Value *Holds, StringRef Class, const Twine &Message);
  void lowerReport(Call &, Op);
  void refuseUnusedStrings();

  Program &P;
  PointsTo &Facts;
  ObjectGraph &Graph;
  ShapeQuery &Query;
  Placement &Plan;
  llvm::Function &Source;
  llvm::Function *Kernel = nullptr;
  llvm::Instruction *Current = nullptr; ///< In the source.
  Emitter B;
  KernelArguments Arguments;
  NewArrays Arrays;

  llvm::DenseMap<const Value *, Parts> Values;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::BasicBlock *> Starts, Ends;
  llvm::DenseMap<const llvm::PHINode *, SmallVector<Value *, 2>> Phis;
  std::map<Cell, SmallVector<Slab, 1>> Slabs;
  llvm::MapVector<ObjectId, unsigned> RowsPerItem;
  /// The rows that are arguments, by their index.
  llvm::DenseMap<const Value *, int> StepOfRow;
  llvm::DenseSet<ObjectId> Described;
  /// What needs the value of a reference about which nothing is known.
  SmallVector<llvm::Instruction *> UnknownUses;
  bool HasAbsentFields = false;
  std::vector<Site> *Sites = nullptr;
};

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LOWER_LOWERING_H

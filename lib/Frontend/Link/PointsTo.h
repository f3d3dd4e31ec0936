//===- PointsTo.h - Which objects each reference may name -------*- C++ -*-===//
//
// Finds together, and optimistically, which code can run, which scalars are
// constant and which objects each reference may name. Callees are inlined, so
// it is sensitive to context for free; fields are merged over time.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LINK_POINTSTO_H
#define JVM2SPIRV_LIB_FRONTEND_LINK_POINTSTO_H

#include "Link/ObjectGraph.h"
#include "llvm/ADT/DenseSet.h"

namespace llvm {
class BasicBlock;
class Constant;
} // namespace llvm

namespace jvm2spirv::frontend {

class PointsTo {
public:
  PointsTo(Program &, ShapeQuery &, llvm::Function &);

  ObjectGraph Graph;

  /// Whether control can reach \p I.
  bool reaches(const llvm::Instruction &I) const;
  bool reaches(const llvm::BasicBlock &From, const llvm::BasicBlock &To) const {
    return Edges.contains({&From, &To});
  }
  /// The value of a scalar, if it has only one.
  llvm::Constant *constantOf(llvm::Value *V) const { return factOf(V).Known; }
  ObjectSet objectsOf(llvm::Value *V) const { return factOf(V).Objects; }
  /// The objects that an access to a field or an array applies to: neither
  /// null, nor what only unverified bytecode could pass.
  ObjectSet targetsOf(const llvm::CallBase &Access) const;
  /// Whether \p Object passes the filter of a Test or a Narrow.
  bool passes(const ObjectOp &, ObjectId Object) const;
  bool canStore(ObjectId Array, ObjectId Object) const;

private:
  struct Fact {
    llvm::Constant *Known = nullptr;
    bool Varies = false;
    ObjectSet Objects;
  };

  static Fact anything(const llvm::Type *);
  Fact factOf(llvm::Value *) const;
  Fact decide(bool MayBeTrue, bool MayBeFalse) const;
  void merge(llvm::Value *, const Fact &);
  void visit(llvm::BasicBlock &);
  void visitTerminator(llvm::Instruction &);
  Fact evaluate(llvm::Instruction &);
  Fact fold(llvm::Instruction &) const;
  Fact compare(llvm::Instruction &) const;
  Fact evaluate(llvm::CallBase &, const ObjectOp &);
  Fact allocate(llvm::CallBase &, const ObjectOp &);
  Fact getStatic(const FieldInfo &);
  Fact getField(llvm::CallBase &, const FieldInfo &);
  Fact getLength(llvm::CallBase &) const;

  Program &P;
  llvm::DenseMap<const llvm::Value *, Fact> Facts;
  llvm::DenseSet<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>>
      Edges;
  /// For each block that runs, the last instruction that does.
  llvm::DenseMap<const llvm::BasicBlock *, const llvm::Instruction *> Last;
  bool Changed = false;
};

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LINK_POINTSTO_H

//===- ShapeQuery.h - The questions so far, and the answers -----*- C++ -*-===//
//
// The frontend notes what the kernel reads as it finds out, and asks the host
// for all of it at once. Questions are only ever added.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_SHAPE_SHAPEQUERY_H
#define JVM2SPIRV_SHAPE_SHAPEQUERY_H

#include "jvm2spirv/Shape/ShapeSource.h"
#include "llvm/ADT/DenseMap.h"

namespace jvm2spirv {

struct FieldInfo;

class ShapeQuery {
public:
  explicit ShapeQuery(ShapeSource &);

  /// The step that reads \p Field of \p Parent, or the static.
  int step(int Parent, const FieldInfo &Field, AddressSpace);
  int elementStep(int Parent, int Index);
  /// The step of a string literal that the kernel stores.
  int literalStep(StringRef Text);
  Step &operator[](int Number) { return Asked.Steps[Number]; }
  /// Asks to follow a field, or with none the elements, of a table's rows.
  /// Says whether the answer covers that already.
  bool follow(StringRef Table, const FieldInfo *);
  /// The same for the elements of the array at a step.
  bool followElements(int Number);
  void requireTable(StringRef Class);
  void requireInitialised(StringRef Class);

  bool isAnswered() const { return Asked == Answered; }
  Error refresh();

  const Reach &reach() const { return Asked; }
  const Shape &shape() const { return Answer; }
  /// The first step that leads to the same object.
  int canonical(int Number) const;
  /// Null until the next refresh.
  const Found *found(int Number) const;
  /// Null for the kernel object, an element and a literal.
  const FieldInfo *fieldOf(int Number) const { return Fields[Number]; }
  /// The space that every field that names the object asks for, else global.
  AddressSpace declaredSpace(int Number) const;
  /// "this$0.weights", or "Tables.CUBES" for a static.
  std::string pathOf(int Number) const;
  std::string pathOf(int Parent, const FieldInfo &) const;

private:
  ShapeSource &Source;
  Reach Asked, Answered;
  Shape Answer;
  std::vector<const FieldInfo *> Fields;
  llvm::DenseMap<std::pair<int, const FieldInfo *>, int> Numbers;
};

/// The path of a step, given those of the steps before it.
std::string getStepPath(const Step &, StringRef ParentPath);

} // namespace jvm2spirv

#endif // JVM2SPIRV_SHAPE_SHAPEQUERY_H

//===- DeclaredShape.h - A shape from declared types ------------*- C++ -*-===//

#ifndef JVM2SPIRV_SHAPE_DECLAREDSHAPE_H
#define JVM2SPIRV_SHAPE_DECLAREDSHAPE_H

#include "jvm2spirv/Shape/ShapeSource.h"
#include "llvm/ADT/StringMap.h"

namespace jvm2spirv {

class ClassPath;

/// A declared class is abstract or erased, and no binding says what stands for
/// it.
class UnboundClassError : public llvm::ErrorInfo<UnboundClassError> {
public:
  static char ID;
  UnboundClassError(StringRef Class, StringRef Key) : Class(Class), Key(Key) {}
  void log(llvm::raw_ostream &) const override;
  std::error_code convertToErrorCode() const override;

  std::string Class;
  std::string Key; ///< That of the binding which is missing.
};

/// Answers with no live object: each field holds an object of its own, of the
/// declared class, and nested arrays are rectangular. Fields of one enum are
/// rows, since they may be the same constant.
class DeclaredShape : public ShapeSource {
public:
  /// A binding gives the exact class behind a field's path ("filter.inner") or
  /// of its elements ("particles[]"), or
  /// the classes, separated by commas, that stand for a declared class in
  /// arrays. Names have dots or slashes.
  DeclaredShape(ClassPath &Classes, StringRef KernelClass,
                llvm::StringMap<std::string> Bindings = {});

  Expected<Shape> describe(const Reach &) override;

private:
  Expected<Found> describeStep(const Reach &, const Shape &, size_t Number,
                               StringRef Path);
  Error addTables(Shape &, StringRef Descriptor, bool IsElement);
  Error addElementTables(Shape &, const Reach &, const Step &, StringRef Class,
                         StringRef Path);
  Error checkConcrete(StringRef Class, StringRef Key);

  ClassPath &Classes;
  std::string KernelClass;
  llvm::StringMap<std::string> Bindings;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_SHAPE_DECLAREDSHAPE_H

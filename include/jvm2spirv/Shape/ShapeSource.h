//===- ShapeSource.h - Answers what a kernel's fields hold ------*- C++ -*-===//

#ifndef JVM2SPIRV_SHAPE_SHAPESOURCE_H
#define JVM2SPIRV_SHAPE_SHAPESOURCE_H

#include "jvm2spirv/Interface/Shape.h"

namespace jvm2spirv {

/// A JVM answers from the live objects, the command from declared types. The
/// compiler asks again each time that it learns of more that the kernel reads.
class ShapeSource {
public:
  virtual ~ShapeSource() = default;
  virtual Expected<Shape> describe(const Reach &) = 0;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_SHAPE_SHAPESOURCE_H

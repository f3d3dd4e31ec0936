//===- Shape.cpp - Reach and shape in JSON --------------------------------===//

#include "jvm2spirv/Interface/Shape.h"
#include "Mapping.h"

namespace jvm2spirv {

template <> ArrayRef<llvm::StringLiteral> mapping::names<Form>() {
  static constexpr StringLiteral Names[] = {
      "unused", "null",   "same", "object", "array",
      "dense",  "ragged", "row",  "memory", "constant"};
  return Names;
}

static void mapStep(auto &IO, auto &S) {
  IO.optional("parent", S.Parent, NoObject);
  IO.optional("owner", S.Owner);
  IO.optional("field", S.Field);
  IO.optional("index", S.Index, -1);
  IO.usual("addressSpace", S.Space);
  IO.optional("elements", S.Elements);
  IO.optional("rearranged", S.Rearranged);
  IO.optional("tabled", S.Tabled);
}
JVM2SPIRV_DEFINE_JSON(Step)

static void mapLink(auto &IO, auto &L) {
  IO.required("table", L.Table);
  IO.optional("owner", L.Owner);
  IO.optional("field", L.Field);
}
JVM2SPIRV_DEFINE_JSON(Link)

static void mapReach(auto &IO, auto &R) {
  IO.usual("steps", R.Steps);
  IO.optional("links", R.Links);
  IO.optional("tables", R.Tables);
  IO.optional("initialised", R.Initialised);
}
JVM2SPIRV_DEFINE_JSON(Reach)

static void mapFound(auto &IO, auto &F) {
  IO.required("form", F.Kind);
  IO.optional("class", F.Class);
  IO.optional("sameAs", F.SameAs, NoObject);
  IO.optional("bits", F.Bits);
  IO.optional("elementClass", F.ElementClass);
  IO.optional("large", F.Large);
}
JVM2SPIRV_DEFINE_JSON(Found)

static void mapShape(auto &IO, auto &S) {
  IO.usual("objects", S.Objects);
  IO.optional("tables", S.Tables);
  IO.optional("kernelInTables", S.KernelInTables);
}
JVM2SPIRV_DEFINE_JSON(Shape)

} // namespace jvm2spirv

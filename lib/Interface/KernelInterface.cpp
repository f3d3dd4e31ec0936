//===- KernelInterface.cpp - The kernel interface in JSON -----------------===//

#include "jvm2spirv/Interface/KernelInterface.h"
#include "Mapping.h"

namespace jvm2spirv {

unsigned sizeInBytes(ScalarType Type) {
  switch (Type) {
  case ScalarType::Boolean:
  case ScalarType::Byte:
    return 1;
  case ScalarType::Char:
  case ScalarType::Short:
    return 2;
  case ScalarType::Int:
  case ScalarType::Float:
  case ScalarType::Handle:
    return 4;
  case ScalarType::Long:
  case ScalarType::Double:
    break;
  }
  return 8;
}

template <> ArrayRef<llvm::StringLiteral> mapping::names<ScalarType>() {
  static constexpr StringLiteral Names[] = {"boolean", "byte",   "char",
                                            "short",   "int",    "long",
                                            "float",   "double", "handle"};
  return Names;
}

template <> ArrayRef<llvm::StringLiteral> mapping::names<ArgumentKind>() {
  static constexpr StringLiteral Names[] = {
      "scalar",   "length",  "row",    "cell",       "array",
      "layout",   "memory",  "column", "starts",     "lengths",
      "elements", "pool",    "passId", "globalSize", "groupOffset",
      "computed", "scratch", "status", "output"};
  return Names;
}

static void mapArgument(auto &IO, auto &A) {
  IO.required("name", A.Name);
  IO.required("kind", A.Kind);
  IO.required("type", A.Type);
  IO.required("addressSpace", A.Space);
  IO.optional("path", A.Path);
  IO.optional("object", A.Object, NoObject);
  IO.optional("table", A.Table);
  IO.optional("owner", A.Owner);
  IO.optional("field", A.Field);
  IO.optional("dimension", A.Dimension);
  IO.optional("size", A.Size);
  IO.optional("reads", A.Reads);
  IO.optional("writes", A.Writes);
}
JVM2SPIRV_DEFINE_JSON(Argument)

static void mapFootprint(auto &IO, auto &F) {
  IO.required("argument", F.Argument);
  IO.required("begin", F.Begin);
  IO.required("end", F.End);
  IO.optional("overwritten", F.Overwritten);
  IO.optional("provided", F.Provided);
}
JVM2SPIRV_DEFINE_JSON(Footprint)

static void mapEntry(auto &IO, auto &E) {
  IO.required("name", E.Name);
  IO.optional("when", E.When);
  IO.optional("coarsening", E.Coarsening, {1, 1, 1});
  IO.optional("preferredGroup", E.PreferredGroup);
  IO.optional("canFail", E.CanFail);
  IO.optional("loopsOnData", E.LoopsOnData);
  IO.optional("privateBytes", E.PrivateBytes);
  IO.optional("footprints", E.Footprints);
}
JVM2SPIRV_DEFINE_JSON(Entry)

static void mapSite(auto &IO, auto &S) {
  IO.optional("words", S.Words);
  IO.usual("recipe", S.Recipe);
}
JVM2SPIRV_DEFINE_JSON(Site)

static void mapStructMember(auto &IO, auto &M) {
  IO.required("path", M.Path);
  IO.required("type", M.Type);
  IO.usual("count", M.Count);
  IO.usual("column", M.Column);
  IO.usual("offset", M.Offset);
  IO.usual("stride", M.Stride);
}
JVM2SPIRV_DEFINE_JSON(StructMember)

static void mapStructLayout(auto &IO, auto &S) {
  IO.required("class", S.Class);
  IO.usual("members", S.Members);
}
JVM2SPIRV_DEFINE_JSON(StructLayout)

static void mapKernel(auto &IO, auto &K, auto &Version) {
  IO.required("version", Version);
  IO.usual("class", K.Class);
  IO.usual("method", K.Method);
  IO.usual("reach", K.Reached);
  IO.usual("shape", K.Objects);
  IO.usual("arguments", K.Arguments);
  IO.usual("entries", K.Entries);
  IO.optional("sites", K.Sites);
  IO.optional("structs", K.Structs);
  IO.optional("observesGroup", K.ObservesGroup);
  IO.optional("fastMath", K.FastMath);
}

llvm::json::Value toJSON(const KernelInterface &Kernel) {
  mapping::Writer IO;
  mapKernel(IO, Kernel, KernelInterface::FormatVersion);
  return IO.take();
}

bool fromJSON(const llvm::json::Value &From, KernelInterface &Kernel,
              llvm::json::Path Path) {
  mapping::Reader IO(From, Path);
  unsigned Version = KernelInterface::FormatVersion;
  Kernel = {};
  mapKernel(IO, Kernel, Version);
  if (Version != KernelInterface::FormatVersion)
    return mapping::fail(Path.field("version"), "unknown version");
  return IO.good();
}

} // namespace jvm2spirv

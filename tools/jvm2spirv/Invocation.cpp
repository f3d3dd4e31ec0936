//===- Invocation.cpp - What compiling and checking share -----------------===//

#include "Invocation.h"
#include "ClassNames.h"
#include "jvm2spirv/Shape/DeclaredShape.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace jvm2spirv;

Expected<CompiledKernel> Invocation::compile(ClassPath &Classes,
                                             StringRef Class, StringRef Method,
                                             OutputKind Output) const {
  StringMap<std::string> Bound;
  for (const auto &[Path, Spellings] : Bindings) {
    SmallVector<std::string> Names;
    for (StringRef Spelling : split(Spellings, ','))
      if (Error E = findClass(Classes, Spelling).moveInto(Names.emplace_back()))
        return E;
    Bound[Path] = join(Names, ",");
  }
  CompileRequest Request;
  Request.Class = Class;
  Request.Method = Method;
  Request.Options = Options;
  Request.Output = Output;
  DeclaredShape Shapes(Classes, Request.Class, Bound);
  return jvm2spirv::compile(Request, Classes, Shapes);
}

void jvm2spirv::report(Error Failure, raw_ostream &OS) {
  handleAllErrors(std::move(Failure), [&](const ErrorInfoBase &Info) {
    if (!Info.isA<DiagnosticError>())
      OS << "jvm2spirv: " << (Info.isA<InternalError>() ? "" : "error: ");
    OS << Info.message() << '\n';
  });
}

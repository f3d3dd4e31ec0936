//===- ToPTX.cpp - to-ptx JDK FOLDER CLASS --------------------------------===//

#include "jvm2spirv/ClassFile/ClassSources.h"
#include "jvm2spirv/Compiler/Compiler.h"
#include "jvm2spirv/Shape/DeclaredShape.h"

using namespace jvm2spirv;

int main(int Argc, char **Argv) {
  if (Argc != 4)
    return 2;
  llvm::ExitOnError Must("to-ptx: ");
  ClassPath Classes;
  Classes.append(Must(openModuleImage(Argv[1])));
  for (auto &Source : Must(openClassPath({JAR, Argv[2]}, /*Release=*/17)))
    Classes.append(std::move(Source));

  CompileRequest Request;
  Request.Class = Argv[3];
  Request.Options.Device.Format = BinaryFormat::PTX;
  Request.Options.Tools.LibDevice = TOOLS "/libdevice.10.bc";
  DeclaredShape Shapes(Classes, Request.Class, {});
  llvm::outs() << Must(compile(Request, Classes, Shapes)).Code;
  return 0;
}

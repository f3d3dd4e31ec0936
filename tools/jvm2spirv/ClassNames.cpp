//===- ClassNames.cpp - Classes as people name them -----------------------===//

#include "ClassNames.h"
#include "jvm2spirv/ClassFile/ClassSources.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace jvm2spirv;

Expected<std::string> jvm2spirv::findClass(ClassPath &Classes,
                                           StringRef Spelling) {
  if (Spelling.ends_with(".java") && sys::fs::exists(Spelling))
    return createStringError(
        Spelling +
        " is source code: compile it with javac, and name its class");
  Spelling.consume_back(".class");
  std::string Plain = Spelling.str();
  std::replace(Plain.begin(), Plain.end(), '.', '/');

  // The last dots may stand between an outer class and a nested one.
  std::string Name = Plain;
  while (!Classes.contains(Name)) {
    size_t Slash = Name.rfind('/');
    if (Slash == std::string::npos) {
      Name = Plain;
      break;
    }
    Name[Slash] = '$';
  }
  Expected<const ClassFile &> Class = Classes.load(Name);
  if (!Class)
    return Class.takeError();
  return Class->Name.str();
}

bool jvm2spirv::isClassFile(StringRef Path) {
  return Path.ends_with(".class") && sys::fs::is_regular_file(Path);
}

Expected<LooseClass> jvm2spirv::readLooseClass(StringRef Path) {
  SmallString<128> Absolute = Path;
  if (std::error_code Code = sys::fs::make_absolute(Absolute))
    return createFileError(Path, Code);
  sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  auto Bytes = openFolder(sys::path::parent_path(Absolute))
                   ->read(sys::path::stem(Absolute));
  if (!Bytes)
    return Bytes.takeError();
  auto Class = ClassFile::parse(Bytes->value_or(std::vector<uint8_t>()));
  if (!Class)
    return createFileError(Path, Class.takeError());

  StringRef Name = (*Class)->Name, Root = Absolute;
  if (!Root.consume_back(("/" + Name + ".class").str()))
    return createStringError(Path + " holds class " + binaryNameOfClass(Name) +
                             ", so its path must end in " + Name + ".class");
  return LooseClass{Name.str(), Root.str() + "/"};
}

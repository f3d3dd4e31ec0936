//===- Tuning.cpp - Settings for measuring and testing --------------------===//

#include "jvm2spirv/Runtime/Tuning.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace jvm2spirv;

Error Tuning::apply(StringRef Text) {
  for (StringRef Setting : split(Text, ',')) {
    auto [Key, Value] = Setting.trim().split('=');
    uint64_t *Member = StringSwitch<uint64_t *>(Key)
#define TUNING(MEMBER, KEY, DEFAULT) .Case(KEY, &MEMBER)
#include "jvm2spirv/Runtime/Tuning.def"
                           .Default(nullptr);
    if (Key == "loader")
      Loaders = {Value.str()};
    else if (!Key.empty() && (!Member || Value.getAsInteger(10, *Member) ||
                              *Member > INT32_MAX))
      return createStringError("the tuning setting '" + Setting +
                               "' is not a known key with a number below 2^31");
  }
  // A chunk holds whole elements, and two must fit the staging buffer.
  ChunkBytes = alignTo(std::max<uint64_t>(ChunkBytes, 1), 4096);
  StagingBytes = std::max(StagingBytes, 2 * ChunkBytes);
  return Error::success();
}

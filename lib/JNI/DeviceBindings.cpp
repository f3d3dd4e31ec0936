//===- DeviceBindings.cpp - Devices and handles, for Java -----------------===//

#include "Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace jvm2spirv;

/// A kind, then keys and values.
using Row = std::vector<std::string>;

static Row describe(const DeviceInfo &D) {
  Row Facts = {"device",
               "name",
               D.Name,
               "type",
               nameOf(D.Type).str(),
               "format",
               D.formatName().str(),
               "problem",
               D.Problem};
  const std::pair<const char *, uint64_t> Numbers[] = {
      {"score", D.score()},
      {"computeUnits", D.ComputeUnits},
      {"maxGroupSize", D.MaxGroupSize},
      {"maxItemSize0", D.MaxItemSizes[0]},
      {"maxItemSize1", D.MaxItemSizes[1]},
      {"maxItemSize2", D.MaxItemSizes[2]},
      {"localMemory", D.LocalMemory},
      {"globalMemory", D.GlobalMemory},
      {"maxAllocation", D.MaxAllocation},
      {"sharesMemory", D.SharesMemory}};
  for (auto [Key, Number] : Numbers)
    Facts.insert(Facts.end(), {Key, std::to_string(Number)});
  return Facts;
}

static std::vector<Row> describe(Runtime &All) {
  std::vector<Row> Rows = {{"summary", "problem", All.problem()}};
  for (auto [Index, P] : enumerate(All.platforms())) {
    Rows.push_back({"platform", "name", P.Name, "vendor", P.Vendor, "version",
                    P.Version, "problem", P.Problem});
    for (const Device &Each : All.devices())
      if (Each.info().Platform == Index)
        Rows.push_back(describe(Each.info()));
  }
  return Rows;
}

JVM2SPIRV_NATIVE(jobjectArray, open, jstring TuningText) {
  Process::Busy Loading;
  Expected<Runtime &> All = Process::get().open(toUTF8(Env, TuningText));
  if (!All) {
    throwNew(Env, "java/lang/IllegalArgumentException",
             toString(All.takeError()));
    return nullptr;
  }
  std::vector<Row> Rows = describe(*All);
  jobjectArray Table = newArray(Env, "[Ljava/lang/String;", Rows.size());
  for (auto [Index, Each] : enumerate(Rows)) {
    jobjectArray Texts = newArray(Env, "java/lang/String", Each.size());
    for (auto [Column, Text] : enumerate(Each))
      moveElement(Env, Texts, Column, toJava(Env, Text));
    moveElement(Env, Table, Index, Texts);
  }
  return Table;
}

JVM2SPIRV_NATIVE(jstring, describeDevices) {
  std::string Text;
  raw_string_ostream Stream(Text);
  Process::get().runtime().describe(Stream);
  return toJava(Env, Text);
}

JVM2SPIRV_NATIVE(void, release, jlong Handle) {
  Process::Busy Freeing;
  Process::get().Objects.release(Env, Handle);
}

JVM2SPIRV_NATIVE(void, reclaim) { Process::get().reclaim(Env, 0); }

JVM2SPIRV_NATIVE(jlongArray, usage) {
  int64_t Usage[] = {static_cast<int64_t>(Process::get().Objects.size()), 0};
  for (const Device &Each : Process::get().devices())
    Usage[1] += static_cast<int64_t>(Each.idleBytes());
  return toJava(Env, Usage);
}

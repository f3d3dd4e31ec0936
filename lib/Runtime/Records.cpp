//===- Records.cpp - The failure record and the print buffer --------------===//

#include "Records.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr uint64_t Word = sizeof(int64_t);
/// The site and the three ids, as ints.
static constexpr uint64_t StatusHeaderWords = 2;
static constexpr int64_t NoSite = -1;

static int32_t lowHalf(int64_t Pair) { return static_cast<int32_t>(Pair); }
static int32_t highHalf(int64_t Pair) {
  return static_cast<int32_t>(Pair >> 32);
}

Records::Records(const BuiltProgram &Kernel, Lane &Queues, Transfers &Mover)
    : Kernel(Kernel), Queues(Queues), Mover(Mover),
      Status(StatusHeaderWords + Kernel.MaxSiteWords),
      StatusBytes(Status.data(), Status.size_in_bytes()) {}

Error Records::write(cl_command_queue Queue, Location To, uint64_t Offset,
                     ArrayRef<int64_t> Words) {
  HostArray Bytes(const_cast<int64_t *>(Words.data()), Words.size() * Word);
  return Mover.upload(Queue, {&Bytes}, To, {0, Offset * Word, Bytes.size()});
}

Error Records::read(cl_command_queue Queue, uint64_t Offset,
                    MutableArrayRef<int64_t> Words) {
  HostArray Bytes(Words.data(), Words.size() * Word);
  JVM2SPIRV_TRY(Mover.download(Queue, {&Bytes}, OutputBuffer->location(),
                               {0, Offset * Word, Bytes.size()}));
  return Mover.finish(Queue);
}

Expected<Location> Records::prepare(ArgumentKind Kind, cl_command_queue Queue) {
  Context &Owner = Kernel.Owner;
  if (Kind == ArgumentKind::Status) {
    StatusBuffer = std::move(Queues.CleanStatus);
    if (!StatusBuffer || StatusBuffer->size() < StatusBytes.size()) {
      JVM2SPIRV_TRY(
          Allocation::create(Owner, StatusBytes.size()).moveInto(StatusBuffer));
      JVM2SPIRV_TRY(write(Queue, StatusBuffer->location(), 0,
                          std::vector<int64_t>(StatusBuffer->size() / Word)));
    }
    return StatusBuffer->location();
  }
  uint64_t Capacity = Owner.Knobs.OutputWords;
  JVM2SPIRV_TRY(Owner.take((1 + Capacity) * Word).moveInto(OutputBuffer));
  Location Output = OutputBuffer->location();
  JVM2SPIRV_TRY(
      write(Queue, Output, 0, {static_cast<int64_t>(Capacity << 32)}));
  // The first print that does not fit leaves a gap at the end.
  uint64_t Gap = std::min<uint64_t>(Capacity, Kernel.MaxSiteWords);
  JVM2SPIRV_TRY(write(Queue, Output, 1 + Capacity - Gap,
                      std::vector<int64_t>(Gap, NoSite)));
  return Output;
}

Error Records::fetchStatus(cl_command_queue Queue) {
  if (!StatusBuffer)
    return Error::success();
  return Mover.download(Queue, {&StatusBytes}, StatusBuffer->location(),
                        {0, 0, StatusBytes.size()});
}

Error Records::collectOutput(cl_command_queue Queue, LaunchResult &Result) {
  int64_t Header = 0;
  JVM2SPIRV_TRY(read(Queue, 0, Header));
  uint64_t Used = static_cast<uint32_t>(Header);
  std::vector<int64_t> &Words = Result.Output;
  Words.resize(std::min(Used, Kernel.Owner.Knobs.OutputWords));
  JVM2SPIRV_TRY(read(Queue, 1, Words));
  ArrayRef<Site> Sites = Kernel.Interface.Sites;
  size_t End = 0;
  while (End != Words.size() &&
         static_cast<uint64_t>(Words[End]) < Sites.size() &&
         Sites[Words[End]].Words < Words.size() - End)
    End += 1 + Sites[Words[End]].Words;
  Words.resize(End);
  Result.OutputLost = End != Used;
  Kernel.Owner.giveBack(std::move(OutputBuffer));
  return Error::success();
}

Error Records::collect(cl_command_queue Queue, LaunchResult &Result) {
  if (OutputBuffer)
    JVM2SPIRV_TRY(collectOutput(Queue, Result));
  if (!hasFailed()) {
    if (StatusBuffer)
      Queues.CleanStatus = std::move(StatusBuffer);
    return Error::success();
  }
  uint32_t Number = static_cast<uint32_t>(Status[0]) - 1;
  if (Number >= Kernel.Interface.Sites.size())
    return createStringError("the kernel overwrote its failure record");
  Result.Failure = {Number, highHalf(Status[0]), lowHalf(Status[1]),
                    highHalf(Status[1])};
  append_range(Result.Failure,
               ArrayRef(Status).slice(StatusHeaderWords,
                                      Kernel.Interface.Sites[Number].Words));
  return Error::success();
}

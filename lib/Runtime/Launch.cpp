//===- Launch.cpp - Runs a range, in one of three ways --------------------===//
//
// In place: a CPU works in the pinned heap arrays, in slices that are short
// enough for the collector to wait for. Overlapped: a GPU runs one slice while
// the next goes up and the last comes down. Otherwise everything goes up, the
// passes run, and everything comes down. docs/runtime.md gives the rules.
//
//===----------------------------------------------------------------------===//

#include "HostBindings.h"
#include "KernelArguments.h"
#include "Records.h"
#include "llvm/ADT/ScopeExit.h"
#include <cmath>
#include <thread>

using namespace llvm;
using namespace jvm2spirv;

/// From this size a transfer is waited for on its own, so that it can be timed.
static constexpr uint64_t TimedTransferBytes = 8 << 20;
/// A kernel that spends this long on each byte does not notice a copy.
static constexpr double CopyIsFreeNanosPerByte = 8;
static constexpr uint64_t EmptyBufferBytes = 64;
static constexpr uint64_t SamplesInRange = 32;

namespace {
class Launch {
public:
  Launch(BuiltProgram &Kernel, const LaunchRequest &Request, LaunchPlan Plan,
         Lane &Queues)
      : Kernel(Kernel), Owner(Kernel.Owner), CL(Owner.CL), Request(Request),
        Plan(Plan), Queues(Queues), Mover(Owner, Queues),
        Arrays(Kernel, Request, Mover, Result), Reports(Kernel, Queues, Mover),
        Arguments(Kernel, Request) {}

  Expected<LaunchResult> run();
  bool hasStarted() const { return Result.Slices != 0; }

private:
  Error runUnguarded();
  void predict();
  bool isShort() const;
  bool canWorkInPlace() const;
  Error prepare();
  Error placeOtherBuffers();
  SmallVector<Slice, 16> overlapSlices();
  Error runOverlapped(ArrayRef<Slice>);
  Error runInOrder();
  Error runPass();
  Error runPassInPlace();
  Error enqueue(const Slice &, cl_event After = nullptr);
  Error waitForKernels();
  Error awaitOrUnpin(cl_event Done, function_ref<Error()> EndTransfers);
  Error readKernelTimes();
  bool mayHaveChangedData() const;
  double holdNanos() const {
    return 1e6 * static_cast<double>(Owner.Knobs.HoldMillis);
  }
  double groups() const { return static_cast<double>(volume(Plan.Groups)); }

  /// Adds the time that \p Work takes to \p Nanos.
  static Error timed(uint64_t &Nanos, function_ref<Error()> Work) {
    Clock::time_point Start = Clock::now();
    Error Failed = Work();
    Nanos += nanosSince(Start);
    return Failed;
  }

  BuiltProgram &Kernel;
  Context &Owner;
  const Driver &CL;
  const LaunchRequest &Request;
  LaunchPlan Plan;
  Lane &Queues;
  LaunchResult Result;
  Transfers Mover;
  HostBindings Arrays;
  Records Reports;
  KernelArguments Arguments;
  std::unique_ptr<Allocation> EmptyBuffer;
  cl_command_queue Queue = nullptr;

  /// Empty unless this launch could gain from pinning.
  SmallVector<uint64_t, 32> Magnitudes;
  std::optional<double> NanosPerGroup;
  bool UsesEvents = false, Downloaded = false;
  SmallVector<Owned<cl_event>, 2> KernelEvents;
  uint64_t EventNanos = 0;
  /// When page-locked arrays must be given back to the collector.
  std::optional<Clock::time_point> PinnedUntil;
};
} // namespace

void Launch::predict() {
  uint64_t Least = Owner.Info.SharesMemory ? Owner.Knobs.CopyBytes
                                           : Owner.Knobs.PageLockBytes;
  if (Request.MustCopy || Arrays.movableBytes() < std::max<uint64_t>(Least, 1))
    return;
  append_range(Magnitudes, Request.Global);
  for (auto [A, Value] :
       zip_equal(Kernel.Interface.Arguments, Request.Arguments))
    if (!A.isBuffer() && A.Type != ScalarType::Float &&
        A.Type != ScalarType::Double)
      Magnitudes.push_back(Value.Bits < 0 ? ~Value.Bits : Value.Bits);
  NanosPerGroup =
      Kernel.History.nanosPerGroup({Plan.EntryNumber, Plan.Group}, Magnitudes);
}

bool Launch::isShort() const {
  return NanosPerGroup && *NanosPerGroup * groups() <= 2 * holdNanos();
}

bool Launch::canWorkInPlace() const {
  if (!Owner.Info.SharesMemory || !NanosPerGroup ||
      Kernel.NeedsAlignedBuffers || !Arrays.mayPin())
    return false;
  // A slice needs several groups for each core, or the cores wait for each
  // other.
  auto LeastGroups = static_cast<double>(4 * Owner.Info.ComputeUnits);
  if (Plan.entry().LoopsOnData &&
      (!Plan.isSliceable() || groups() < 2 * LeastGroups))
    return false;
  if (isShort())
    return true;
  return Plan.isSliceable() && *NanosPerGroup * LeastGroups <= holdNanos() &&
         *NanosPerGroup * groups() <
             CopyIsFreeNanosPerByte *
                 static_cast<double>(Arrays.trafficBytes());
}

Error Launch::placeOtherBuffers() {
  for (auto [A, Value, Place] : zip_equal(
           Kernel.Interface.Arguments, Request.Arguments, Arguments.Places)) {
    if (!A.isBuffer() || A.Space == AddressSpace::Local ||
        A.Kind == ArgumentKind::Scratch)
      continue;
    if (A.Kind == ArgumentKind::Status || A.Kind == ArgumentKind::Output) {
      JVM2SPIRV_TRY(Reports.prepare(A.Kind, Queue).moveInto(Place));
    } else if (Value.Resident) {
      Place = Value.Resident->allocation().location();
    } else if (!Value.Host || Value.Host->size() == 0) {
      if (!EmptyBuffer)
        JVM2SPIRV_TRY(Owner.take(EmptyBufferBytes).moveInto(EmptyBuffer));
      Place = EmptyBuffer->location();
    }
  }
  return Error::success();
}

Error Launch::prepare() {
  Arrays.measure(Plan, Request.Passes > 1 && Kernel.HasPassId);
  predict();
  Result.InPlace = canWorkInPlace();
  // The host's clock would count the driver's compile and the transfers.
  UsesEvents = Request.Timed || (!Magnitudes.empty() && !Result.InPlace) ||
               (!Owner.Info.SharesMemory &&
                Arrays.trafficBytes() / 2 >= Owner.Knobs.SliceBytes);
  JVM2SPIRV_TRY(
      Queues.queue(UsesEvents ? Lane::Queue::Timed : Lane::Queue::Plain)
          .moveInto(Queue));
  JVM2SPIRV_TRY(Arguments.adopt(Plan));
  if (!Owner.Info.SharesMemory && Owner.Knobs.PageLock && Request.Passes == 1 &&
      isShort() && Arrays.mayPin())
    Result.PageLocked = Arrays.lockPages(Queue);
  if (Result.PageLocked && Plan.entry().LoopsOnData)
    PinnedUntil =
        Clock::now() + std::chrono::milliseconds(4 * Owner.Knobs.HoldMillis);
  JVM2SPIRV_TRY(Arrays.allocate(Result.InPlace));
  Arrays.locate(Arguments.Places);
  return placeOtherBuffers();
}

Error Launch::enqueue(const Slice &Part, cl_event After) {
  JVM2SPIRV_TRY(Arguments.enqueue(
      Queue, Plan, Part, After,
      UsesEvents ? &KernelEvents.emplace_back(none<cl_event>()) : nullptr));
  ++Result.Slices;
  return Error::success();
}

Error Launch::readKernelTimes() {
  for (const Owned<cl_event> &Event : KernelEvents) {
    cl_ulong Start = 0, End = 0;
    JVM2SPIRV_TRY(CL.query(Start, CL.clGetEventProfilingInfo, Event.get(),
                           CL_PROFILING_COMMAND_START));
    JVM2SPIRV_TRY(CL.query(End, CL.clGetEventProfilingInfo, Event.get(),
                           CL_PROFILING_COMMAND_END));
    EventNanos += End > Start ? End - Start : 0;
  }
  KernelEvents.clear();
  return Error::success();
}

/// Waits for a kernel whose data may make it far slower than it was. If it is,
/// the arrays are unpinned, and the rest of them comes down through the ring.
Error Launch::awaitOrUnpin(cl_event Done, function_ref<Error()> EndTransfers) {
  while (PinnedUntil) {
    cl_int Status = CL_COMPLETE;
    JVM2SPIRV_TRY(CL.query(Status, CL.clGetEventInfo, Done,
                           CL_EVENT_COMMAND_EXECUTION_STATUS));
    if (Status <= CL_COMPLETE)
      return CL.check(CL.clEnqueueNDRangeKernel.Name, Status);
    if (Clock::now() > *PinnedUntil) {
      JVM2SPIRV_TRY(EndTransfers());
      Arrays.unpin();
      PinnedUntil.reset();
    }
    std::this_thread::yield();
  }
  return Error::success();
}

/// Afterwards it is known whether a work-item has failed.
Error Launch::waitForKernels() {
  // A device that shares memory is read at once, not through the queue.
  if (Owner.Info.SharesMemory)
    JVM2SPIRV_TRY(Mover.finish(Queue));
  if (Plan.entry().CanFail)
    JVM2SPIRV_TRY(Reports.fetchStatus(Queue));
  if (!Owner.Info.SharesMemory)
    JVM2SPIRV_TRY(Mover.finish(Queue));
  return readKernelTimes();
}

Error Launch::runPassInPlace() {
  uint64_t Total = volume(Plan.Groups);
  double Expected = *NanosPerGroup;
  for (uint64_t Done = 0; Done != Total && !Reports.hasFailed();) {
    // Equal slices, with one of up to twice the length preferred to two.
    auto Left = static_cast<double>(Total - Done);
    double Slices =
        std::max(1.0, std::floor(Left * Expected / std::max(1.0, holdNanos())));
    uint64_t Most = std::max(static_cast<uint64_t>(std::ceil(Left / Slices)),
                             Owner.Info.ComputeUnits);
    // The data may have changed since it was timed, so time a sample of it.
    if (Done == 0 && Plan.entry().LoopsOnData)
      Most = std::min(Most, alignTo(divideCeil(Total, SamplesInRange),
                                    Owner.Info.ComputeUnits));
    Slice Part = Plan.sliceAt(Done, std::min(Most, Arguments.maxGroups()));
    if (!Arrays.pin())
      return CL.check("GetPrimitiveArrayCritical", CL_OUT_OF_HOST_MEMORY);
    Clock::time_point Start = Clock::now();
    Arrays.locate(Arguments.Places);
    JVM2SPIRV_TRY(enqueue(Part));
    JVM2SPIRV_TRY(waitForKernels());
    uint64_t Nanos = nanosSince(Start);
    Arrays.unpin();
    Result.KernelNanos += Nanos;
    Expected =
        static_cast<double>(Nanos) / static_cast<double>(volume(Part.Count));
    Done += volume(Part.Count);
  }
  return Error::success();
}

Error Launch::runPass() {
  if (Result.InPlace)
    return runPassInPlace();
  return timed(Result.KernelNanos, [&]() -> Error {
    for (uint64_t Done = 0, Total = volume(Plan.Groups); Done < Total;) {
      Slice Part = Plan.sliceAt(Done, Arguments.maxGroups());
      JVM2SPIRV_TRY(enqueue(Part));
      Done += volume(Part.Count);
    }
    if (PinnedUntil) {
      JVM2SPIRV_TRY(CL.call(CL.clFlush, Queue));
      JVM2SPIRV_TRY(awaitOrUnpin(KernelEvents.back().get(), Error::success));
    }
    // The last pass and a small download share one wait.
    if (!Owner.Info.SharesMemory && Plan.Pass + 1 == Request.Passes &&
        Arrays.trafficBytes() < TimedTransferBytes) {
      JVM2SPIRV_TRY(Arrays.download(Queue, 0, nullptr));
      Downloaded = true;
    }
    return waitForKernels();
  });
}

Error Launch::runInOrder() {
  JVM2SPIRV_TRY(timed(Result.UploadNanos, [&]() -> Error {
    JVM2SPIRV_TRY(Arrays.upload(Queue, 0));
    return Result.BytesUploaded < TimedTransferBytes && !PinnedUntil
               ? Error::success()
               : Mover.finish(Queue);
  }));
  while (true) {
    JVM2SPIRV_TRY(runPass());
    if (++Result.Passes == Request.Passes || Reports.hasFailed() ||
        (Request.NextPass && !Request.NextPass(Result.Passes)))
      break;
    Plan.Pass = Result.Passes;
    if (Kernel.HasPassId) {
      JVM2SPIRV_TRY(
          LaunchPlan::choose(Kernel, Request, Result.Passes).moveInto(Plan));
      JVM2SPIRV_TRY(Arguments.adopt(Plan));
    }
  }
  if (Downloaded) {
    Result.DownloadNanos = Mover.copyOutNanos();
    Result.KernelNanos -= std::min(Result.KernelNanos, Result.DownloadNanos);
    return Error::success();
  }
  return timed(Result.DownloadNanos, [&]() -> Error {
    JVM2SPIRV_TRY(Arrays.download(Queue, 0, nullptr));
    return Owner.Info.SharesMemory ? Error::success() : Mover.finish(Queue);
  });
}

/// Empty unless overlapping pays.
SmallVector<Slice, 16> Launch::overlapSlices() {
  const Tuning &Knobs = Owner.Knobs;
  uint64_t Total = volume(Plan.Groups), Traffic = Arrays.trafficBytes();
  // Each slice must fill the device.
  uint64_t Count = std::min(
      {Knobs.MaxSlices, Traffic / std::max<uint64_t>(Knobs.SliceBytes, 1),
       Total /
           std::max<uint64_t>(Knobs.SliceGroups * Owner.Info.ComputeUnits, 1)});
  if (Owner.Info.SharesMemory || Request.Passes != 1 || Count < 2 ||
      !Plan.isSliceable() || Arguments.maxGroups() < divideCeil(Total, Count))
    return {};
  SmallVector<Slice, 16> Slices;
  for (uint64_t Done = 0; Done != Total; Done += volume(Slices.back().Count))
    Slices.push_back(Plan.sliceAt(Done, divideCeil(Total, Count)));
  Arrays.cut(Plan, Slices);
  if (Arrays.unhiddenBytes() + Traffic / 8 <= Traffic)
    return Slices;
  Arrays.cut(Plan, Plan.whole());
  return {};
}

Error Launch::runOverlapped(ArrayRef<Slice> Slices) {
  cl_command_queue Up = nullptr, Down = nullptr;
  JVM2SPIRV_TRY(Queues.queue(Lane::Queue::Upload).moveInto(Up));
  JVM2SPIRV_TRY(Queues.queue(Lane::Queue::Download).moveInto(Down));
  auto Download = [&](size_t K) -> Error {
    JVM2SPIRV_TRY(timed(Result.DownloadNanos, [&] {
      return Arrays.download(Down, K, KernelEvents[K].get());
    }));
    return CL.call(CL.clFlush, Down);
  };
  // A download into locked pages cannot be called off, so it is enqueued only
  // once its slice is sure to end in time.
  bool Waits = PinnedUntil.has_value();
  // Later, a wait for the records' uploads would be one for the kernel.
  if (Waits)
    JVM2SPIRV_TRY(Mover.finish(Queue));
  for (size_t K = 0; K != Slices.size(); ++K) {
    JVM2SPIRV_TRY(
        timed(Result.UploadNanos, [&] { return Arrays.upload(Up, K); }));
    // A queue sees an event of another only once that one is flushed.
    Owned<cl_event> Arrived = none<cl_event>();
    JVM2SPIRV_TRY(
        CL.enqueue(&Arrived, CL.clEnqueueMarkerWithWaitList, Up, 0U, nullptr));
    JVM2SPIRV_TRY(CL.call(CL.clFlush, Up));
    JVM2SPIRV_TRY(enqueue(Slices[K], Arrived.get()));
    JVM2SPIRV_TRY(CL.call(CL.clFlush, Queue));
    if (!Waits)
      JVM2SPIRV_TRY(Download(K));
  }
  for (size_t K = 0; Waits && K != Slices.size(); ++K) {
    JVM2SPIRV_TRY(awaitOrUnpin(KernelEvents[K].get(), [&]() -> Error {
      JVM2SPIRV_TRY(CL.call(CL.clFinish, Up));
      return Mover.finish(Down);
    }));
    JVM2SPIRV_TRY(Download(K));
  }
  Result.Passes = 1;
  // Locked pages move with no work of the host's, so its waits are the times.
  if (Result.PageLocked)
    JVM2SPIRV_TRY(
        timed(Result.UploadNanos, [&] { return CL.call(CL.clFinish, Up); }));
  JVM2SPIRV_TRY(
      timed(Result.DownloadNanos, [&] { return Mover.finish(Down); }));
  return waitForKernels();
}

Error Launch::runUnguarded() {
  JVM2SPIRV_TRY(prepare());
  SmallVector<Slice, 16> Slices = overlapSlices();
  JVM2SPIRV_TRY(Slices.empty() ? runInOrder() : runOverlapped(Slices));
  Arrays.unpin();
  JVM2SPIRV_TRY(Reports.collect(Queue, Result));
  if (UsesEvents)
    Result.KernelNanos = EventNanos;
  if (!Magnitudes.empty() && Result.Failure.empty())
    Kernel.History.record({Plan.EntryNumber, Plan.Group}, Magnitudes,
                          static_cast<double>(Result.KernelNanos) /
                              Result.Passes / groups());
  if (EmptyBuffer)
    Owner.giveBack(std::move(EmptyBuffer));
  return Error::success();
}

bool Launch::mayHaveChangedData() const {
  bool WritesResident = false;
  for (auto [A, Value] :
       zip_equal(Kernel.Interface.Arguments, Request.Arguments))
    WritesResident |= A.Writes && Value.Resident;
  return Mover.changedHost() ||
         (Result.Slices != 0 && (WritesResident || Arrays.writesInPlace()));
}

Expected<LaunchResult> Launch::run() {
  Error Failed = runUnguarded();
  if (!Failed)
    return std::move(Result);
  Queues.drain();
  return mayHaveChangedData() ? markChanged(std::move(Failed))
                              : std::move(Failed);
}

static Error checkRequest(const BuiltProgram &Kernel,
                          const LaunchRequest &Request) {
  if (Request.Arguments.size() != Kernel.Interface.Arguments.size())
    return createStringError("the launch has the wrong number of arguments");
  for (const ArgumentValue &Value : Request.Arguments)
    if (Value.Resident && &Value.Resident->context() != &Kernel.Owner)
      return createStringError("a buffer belongs to another device");
  if (Request.Dimensions < 1 || Request.Dimensions > 3)
    return createStringError("a range has 1 to 3 dimensions");
  bool HasGroups =
      any_of(Request.Local, [](int64_t Size) { return Size != 0; });
  for (auto [D, Global, Local] : enumerate(Request.Global, Request.Local)) {
    if (Global < 0 || Global > INT32_MAX ||
        (D >= Request.Dimensions && Global != 1))
      return createStringError("a range cannot have the size " + Twine(Global) +
                               " in dimension " + Twine(D));
    if (HasGroups && (Local <= 0 || Global % Local != 0))
      return createStringError("groups of " + Twine(Local) +
                               " do not divide the range " + Twine(Global));
  }
  return Error::success();
}

Expected<LaunchResult> Program::launch(const LaunchRequest &Request) {
  JVM2SPIRV_TRY(checkRequest(*Built, Request));
  if (Request.Passes == 0 || is_contained(Request.Global, 0))
    return LaunchResult();
  Expected<LaunchPlan> Plan = LaunchPlan::choose(*Built, Request, 0);
  if (!Plan)
    return Plan.takeError();
  // A driver may finish compiling at the first launch.
  std::optional<SignalGuard> Guard;
  if (!Built->WasLaunched.exchange(true))
    Guard.emplace();
  Context &Owner = Built->Owner;
  bool Started = false;
  auto Attempt = [&]() -> Expected<LaunchResult> {
    std::unique_ptr<Lane> Queues;
    JVM2SPIRV_TRY(Owner.takeLane().moveInto(Queues));
    Expected<LaunchResult> Result = [&] {
      Launch Current(*Built, Request, *Plan, *Queues);
      auto Note = make_scope_exit([&] { Started |= Current.hasStarted(); });
      return Current.run();
    }();
    // A queue on which a command failed may be unusable.
    if (Result)
      Owner.giveBack(std::move(Queues));
    return Result;
  };
  Expected<LaunchResult> Result = Owner.retryWithRoom(Attempt);
  if (Result || Started || !LaunchPlan::giveUpGroup(*Built, *Plan))
    return Result;
  consumeError(Result.takeError());
  return launch(Request);
}

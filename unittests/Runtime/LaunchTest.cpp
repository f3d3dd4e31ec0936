//===- LaunchTest.cpp - Ranges, transfers and records ---------------------===//

#include "Kernels.h"
#include <thread>

using namespace llvm;
using namespace jvm2spirv;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

struct Bench {
  explicit Bench(const std::string &Knobs)
      : Devices(tuned(Knobs)), Kernel(must(buildPairs(Devices))) {}
  LaunchResult run(Pairs &Work) const {
    return must(Kernel->launch(Work.Request));
  }
  Device &device() { return must(Devices.best()); }

  Runtime Devices;
  std::unique_ptr<Program> Kernel;
};

/// Small thresholds, so that small arrays take the paths of large ones.
constexpr const char *SmallRing =
    "sharedMemory=0,chunkBytes=4096,stagingBytes=16384,sliceBytes=8192,"
    "sliceGroups=1,pageLockBytes=4096,holdMillis=100000,";

/// Each test runs as on a CPU, and as on a GPU.
class Launch : public testing::TestWithParam<const char *> {
protected:
  static Bench with(const char *Knobs = "") {
    return Bench(std::string(GetParam()) + Knobs);
  }
};
INSTANTIATE_TEST_SUITE_P(, Launch, testing::Values("", SmallRing));

TEST_P(Launch, RunsEachItemOnce) {
  Bench B = with("scratchBytes=400");
  for (int64_t Size : {0, 1, 2, 31, 33, 1009}) {
    for (Pairs::Mode How : {Pairs::Plain, Pairs::General}) {
      Pairs Work(How, Size);
      B.run(Work);
      EXPECT_TRUE(Work.isRight()) << Size;
    }
  }
  for (auto [X, Y, Z] : {std::array{17, 5, 3}, {3, 13, 3}, {3, 2, 15}}) {
    Pairs Work(Pairs::General, X, Y, Z);
    EXPECT_GT(B.run(Work).Slices, 2U) << "scratch has room for three groups";
    EXPECT_TRUE(Work.isRight()) << X;
  }
}

TEST_P(Launch, MovesOnlyWhatItMust) {
  Bench B = with();
  Pairs Plain(Pairs::Plain, 100), General(Pairs::General, 100);
  LaunchResult Result = B.run(Plain);
  EXPECT_EQ(Result.BytesUploaded, 4U * 101);
  EXPECT_EQ(Result.BytesDownloaded, 4U * 100);
  Result = B.run(General);
  EXPECT_EQ(Result.BytesUploaded, General.In.size() + General.Out.size());
  EXPECT_EQ(Result.BytesDownloaded, General.Out.size());
}

TEST_P(Launch, RunsPassesUntilCancelled) {
  Bench B = with();
  Pairs Work(Pairs::General, 50);
  Work.Request.Passes = 4;
  EXPECT_EQ(B.run(Work).BytesDownloaded, Work.Out.size());
  EXPECT_TRUE(Work.isRight(4));
  auto Cancel = [](unsigned Pass) { return Pass < 2; };
  Work.Request.NextPass = Cancel;
  EXPECT_EQ(B.run(Work).Passes, 2U);
  EXPECT_TRUE(Work.isRight(2));
}

TEST_P(Launch, ReportsAFailureAndRecovers) {
  Bench B = with();
  Pairs Work(Pairs::General, 5, 4, 3), Next(Pairs::General, 5, 4, 3);
  Work.In.Values[(2 * 4 + 1) * 5 + 3] = -9;
  Work.Request.Passes = 3;
  LaunchResult Result = B.run(Work);
  EXPECT_THAT(Result.Failure, ElementsAre(0, 3, 1, 2, -9));
  EXPECT_EQ(Result.Passes, 1U);
  EXPECT_EQ(Work.Out.Values[0], 6) << "what was written comes back";
  EXPECT_TRUE(B.run(Next).Failure.empty());
  EXPECT_TRUE(Next.isRight());
}

TEST_P(Launch, KeepsWholePrints) {
  Bench B = with("outputWords=11");
  Pairs One(Pairs::Printing, 1), Many(Pairs::Printing, 9);
  LaunchResult Result = B.run(Many);
  EXPECT_EQ(Result.Output.size(), 9U);
  EXPECT_TRUE(Result.OutputLost);
  Result = B.run(One);
  EXPECT_THAT(Result.Output, ElementsAre(1, 0, 0));
  EXPECT_FALSE(Result.OutputLost);
}

TEST_P(Launch, NamesTheLimit) {
  Bench B = with();
  const DeviceInfo &Info = B.device().info();
  auto Refusal = [&](Pairs &Work) {
    Error Failed = B.Kernel->launch(Work.Request).takeError();
    EXPECT_TRUE(Failed.isA<LimitError>());
    EXPECT_TRUE(Work.isRight(0));
    return toString(std::move(Failed));
  };
  Pairs Wide(Pairs::Plain, 2 * Info.MaxGroupSize), Deep(Pairs::General, 8);
  Wide.Request.Local = Wide.Request.Global;
  EXPECT_THAT(Refusal(Wide),
              HasSubstr("limit of " + std::to_string(Info.MaxGroupSize)));
  Deep.Values[Pairs::LocalArgument].Bits = Info.LocalMemory + 1;
  EXPECT_THAT(Refusal(Deep), HasSubstr("CL_DEVICE_LOCAL_MEM_SIZE"));
}

TEST_P(Launch, ServesManyThreads) {
  Bench B = with();
  std::vector<std::jthread> Threads;
  for (int Size = 3000; Size != 3006; ++Size)
    Threads.emplace_back([&B, Size] {
      Pairs Work(Size % 2 ? Pairs::Plain : Pairs::General, Size);
      for (int Round = 0; Round != 10; ++Round) {
        B.run(Work);
        ASSERT_TRUE(Work.isRight());
      }
    });
}

TEST_P(Launch, UsesResidentBuffers) {
  Bench B = with();
  Pairs Work(Pairs::General, 9000);
  auto Resident = must(Buffer::create(B.device(), Work.Out.size()));
  cantFail(Resident->read(0, Work.Out, 0, Work.Out.size()));
  EXPECT_THAT(Work.Out.Values, testing::Each(0));
  Work.Expected = Work.Out.Values;
  Work.Values[1] = {0, nullptr, Resident.get()};
  EXPECT_EQ(B.run(Work).BytesDownloaded, 0U);
  cantFail(Resident->read(0, Work.Out, 0, Work.Out.size()));
  EXPECT_TRUE(Work.isRight());

  cantFail(Resident->write(0, Work.In, 40, 16));
  cantFail(Resident->copyTo(0, *Resident, 4, 16));
  HeapArray Part(5);
  cantFail(Resident->read(0, Part, 0, Part.size()));
  EXPECT_THAT(Part.Values, ElementsAre(10, 10, 11, 12, 13));
}

TEST(InPlace, WaitsUntilALaunchIsKnownToBeShort) {
  Bench B("copyBytes=1000,holdMillis=100000");
  if (!B.device().info().SharesMemory)
    GTEST_SKIP() << "the best device is not a CPU";
  Pairs Work(Pairs::General, 5000), Small(Pairs::General, 50),
      Longer(Pairs::General, 20000);
  EXPECT_FALSE(B.run(Work).InPlace);
  EXPECT_TRUE(Work.isRight());
  Work.Request.Passes = 3;
  LaunchResult Result = B.run(Work);
  EXPECT_TRUE(Result.InPlace);
  EXPECT_EQ(Result.BytesUploaded + Result.BytesDownloaded, 0U);
  EXPECT_TRUE(Work.isRight(3));
  Work.Request.MustCopy = true;
  EXPECT_FALSE(B.run(Work).InPlace);
  EXPECT_FALSE(B.run(Small).InPlace);
  EXPECT_FALSE(B.run(Longer).InPlace);
}

TEST(InPlace, LetsTheCollectorRunBetweenSlices) {
  Bench B("holdMillis=100000,scratchBytes=65536");
  if (!B.device().info().SharesMemory)
    GTEST_SKIP() << "the best device is not a CPU";
  Pairs Work(Pairs::Plain, 60001);
  B.run(Work);
  Work.In.Values[60000] = 77;
  uint64_t Moves = Work.Out.Epoch;
  LaunchResult Result = B.run(Work);
  EXPECT_TRUE(Result.InPlace);
  EXPECT_GT(Result.Slices, 2U);
  EXPECT_EQ(Work.Out.Epoch - Moves, Result.Slices);
  EXPECT_TRUE(Work.isRight());
}

TEST(InPlace, SamplesAKernelThatLoopsOnData) {
  Runtime Devices(tuned("copyBytes=1000,holdMillis=100000"));
  Device &Best = must(Devices.best());
  if (!Best.info().SharesMemory)
    GTEST_SKIP() << "the best device is not a CPU";
  for (bool LoopsOnData : {false, true}) {
    KernelInterface Interface = pairsInterface();
    Interface.Entries[0].LoopsOnData = LoopsOnData;
    auto Kernel = must(
        Program::build(Best, Interface, Program::Form::Source, PairsSource));
    Pairs Work(Pairs::Plain, 300001), FewGroups(Pairs::Plain, 200);
    must(Kernel->launch(Work.Request));
    LaunchResult Result = must(Kernel->launch(Work.Request));
    EXPECT_TRUE(Result.InPlace);
    EXPECT_EQ(Result.Slices, LoopsOnData ? 2U : 1U);
    EXPECT_TRUE(Work.isRight());
    EXPECT_NE(must(Kernel->launch(FewGroups.Request)).InPlace, LoopsOnData);
  }
}

TEST(Overlap, StreamsSlicesThroughTheRing) {
  for (const char *Knobs :
       {SmallRing, "sharedMemory=0,sliceBytes=1500000,sliceGroups=1,"
                   "chunkBytes=600000,stagingBytes=2000000"}) {
    Bench B(Knobs);
    Pairs Work(Pairs::Plain, Knobs == SmallRing ? 20011 : 1000003);
    LaunchResult Result = B.run(Work);
    EXPECT_GT(Result.Slices, 3U);
    EXPECT_EQ(Result.BytesUploaded, 4 * (Work.Items + 1));
    EXPECT_EQ(Result.BytesDownloaded, 4 * Work.Items);
    EXPECT_TRUE(Work.isRight());
  }
}

TEST(PageLock, EndsEarlyIfAKernelThatLoopsOnDataIsLate) {
  for (const char *Knobs : {"maxSlices=1", "maxSlices=8"}) {
    Runtime Devices(tuned(SmallRing + std::string(",holdMillis=50,") + Knobs));
    KernelInterface Interface = pairsInterface();
    Interface.Entries[0].LoopsOnData = true;
    // The first element says how long the last work-item takes.
    std::string Source = PairsSource;
    Source.insert(Source.find("  for (int x"),
                  "if (2 * ID(0, ox) + 1 == sx)"
                  "  for (volatile long n = 0; n < 4096L * in[0]; ++n) {}");
    auto Kernel = must(Program::build(must(Devices.best()), Interface,
                                      Program::Form::Source, Source));
    Pairs Work(Pairs::Plain, 20011);
    LaunchResult Result;
    for (int Count = 1024; Result.KernelNanos < 1'000'000'000; Count *= 4) {
      Work.In.Moves = Work.Out.Moves = false;
      Work.In.Values[0] = 0;
      for (int Round = 0; Round != 500; ++Round)
        if (must(Kernel->launch(Work.Request)).PageLocked)
          break;
      EXPECT_TRUE(Work.isRight());
      // From now on, whatever is unpinned moves, and its old place is spoilt.
      Work.In.Moves = Work.Out.Moves = true;
      Work.In.Values[0] = Count;
      auto Start = std::chrono::steady_clock::now();
      Result = must(Kernel->launch(Work.Request));
      ASSERT_TRUE(Result.PageLocked);
      EXPECT_TRUE(Work.isRight());
      if (Result.KernelNanos >= 1'000'000'000) {
        EXPECT_LT(Work.In.LastUnpin - Start,
                  (std::chrono::steady_clock::now() - Start) / 2);
      }
    }
  }
}

TEST(PageLock, LastsOnlyWhileTheArrayStaysPut) {
  Bench B(SmallRing);
  Pairs Work(Pairs::Plain, 20011);
  Work.In.Moves = Work.Out.Moves = false;
  auto Locked = [&] {
    ++Work.In.Values[20000];
    bool Result = B.run(Work).PageLocked;
    EXPECT_TRUE(Work.isRight());
    return Result;
  };
  auto Settle = [&] {
    for (int Round = 0; Round != 50 && !Locked(); ++Round)
      ;
    return Locked();
  };
  EXPECT_FALSE(Locked());
  EXPECT_TRUE(Settle());
  Work.In.Epoch = ++Work.Out.Epoch;
  EXPECT_TRUE(Locked()) << "one collection cannot move it away and back";
  Work.In.Epoch = Work.Out.Epoch += 2;
  EXPECT_FALSE(Locked());
  EXPECT_TRUE(Settle());
  Work.In.move();
  Work.Out.move();
  EXPECT_FALSE(Locked());
}

} // namespace

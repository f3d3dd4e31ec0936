//===- DriverTest.cpp - Drivers that are missing, unusable or failing -----===//

#include "FaultyOpenCL.h"
#include "Kernels.h"
#include <csignal>
#include <dlfcn.h>
#include <set>

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

using namespace llvm;
using namespace jvm2spirv;
using testing::AllOf;
using testing::HasSubstr;

namespace {

constexpr const char *FaultyLoader = TEST_BUILD "/lib/libfaulty-opencl.so";

class Driver : public testing::Test {
protected:
  ~Driver() override {
    EXPECT_EQ(Faults.Live.exchange(0), 0) << "OpenCL objects leaked";
    Faults.Countdown = -1;
    Faults.Code = CL_INVALID_VALUE;
    Faults.FakedKey = 0;
    Faults.Only.clear();
  }

  static Tuning faulty(const std::string &Knobs = "") {
    return tuned(Knobs + ",loader=" + FaultyLoader);
  }

  /// Fails the first OpenCL call of \p Work, then the second, and so on.
  void failEachCall(function_ref<Error()> Work,
                    function_ref<void(const DriverError &)> Check) {
    for (long Call = 1; !HasFailure(); ++Call) {
      Faults.Countdown = Call;
      Error Failed = Work();
      if (Faults.Countdown.exchange(-1) > 0)
        return cantFail(std::move(Failed));
      FailedCalls.insert(Faults.Failed);
      SCOPED_TRACE(Faults.Failed);
      bool WasReported = Failed.isA<DriverError>();
      handleAllErrors(std::move(Failed), [&](const DriverError &Fault) {
        EXPECT_THAT(Fault.message(), AllOf(HasSubstr(Faults.Failed),
                                           HasSubstr("CL_INVALID_VALUE (-30)"),
                                           HasSubstr(" on " + Fault.Device)));
        Check(Fault);
      });
      // Giving up a page lock or a ring is no failure of the launch.
      if (!WasReported) {
        EXPECT_THAT(Faults.Failed,
                    testing::AnyOf("clCreateBuffer", "clEnqueueWriteBuffer",
                                   "clEnqueueUnmapMemObject", "clFinish"));
      }
    }
  }

  FaultControls &Faults = *static_cast<FaultControls *>(
      dlsym(dlopen(FaultyLoader, RTLD_NOW), "Faults"));
  std::set<std::string> FailedCalls;
};

TEST_F(Driver, SaysWhatToInstallWithoutALoader) {
  Runtime Devices(tuned("loader=libNoSuchLoader.so"));
  EXPECT_TRUE(Devices.devices().empty());
  EXPECT_THAT(
      toString(Devices.best().takeError()),
      AllOf(HasSubstr("no OpenCL ICD loader"), HasSubstr("install ocl-icd")));
}

TEST_F(Driver, ListsADeviceWithoutSPIRVAndNeverPicksIt) {
  Faults.FakedKey = CL_DEVICE_IL_VERSION;
  Faults.FakedValue = std::string(1, '\0');
  Runtime Devices(faulty());
  std::string Text;
  raw_string_ostream Stream(Text);
  Devices.describe(Stream);
  EXPECT_THAT(
      Text,
      HasSubstr(
          "not usable: its driver takes neither SPIR-V nor PTX; install"));
  for (const Device &Each : Devices.devices())
    EXPECT_EQ(Each.info().score() != 0, Each.info().formatName() == "PTX");
}

TEST(DeviceInfo, RanksByCapability) {
  DeviceInfo Server{
      .Type = DeviceType::CPU, .ComputeUnits = 256, .ClockMHz = 4000};
  DeviceInfo Laptop{.Type = DeviceType::GPU,
                    .ComputeUnits = 96,
                    .ClockMHz = 1300,
                    .Integrated = true};
  DeviceInfo Card{
      .Type = DeviceType::GPU, .ComputeUnits = 20, .ClockMHz = 1500};
  DeviceInfo Larger{
      .Type = DeviceType::GPU, .ComputeUnits = 132, .ClockMHz = 1500};
  EXPECT_LT(Server.score(), Laptop.score());
  EXPECT_LT(Laptop.score(), Card.score());
  EXPECT_LT(Card.score(), Larger.score());
}

TEST_F(Driver, RefusesTooManyArguments) {
  const cl_device_type Type = CL_DEVICE_TYPE_GPU;
  Faults.FakedKey = CL_DEVICE_TYPE;
  Faults.FakedValue.assign(reinterpret_cast<const char *>(&Type), sizeof(Type));
  Runtime Devices(faulty());
  Device &Best = must(Devices.best());
  KernelInterface Kernel = pairsInterface();
  Kernel.Arguments.resize(Best.info().MaxParameterBytes);
  EXPECT_THAT(
      toString(
          Program::build(Best, Kernel, Program::Form::Source, "").takeError()),
      HasSubstr("CL_DEVICE_MAX_PARAMETER_SIZE"));
}

TEST_F(Driver, GivesTheBuildLog) {
  Runtime Devices(faulty());
  EXPECT_THAT(toString(Program::build(must(Devices.best()), pairsInterface(),
                                      Program::Form::Source,
                                      "kernel void f() { oops; }")
                           .takeError()),
              AllOf(HasSubstr("CL_BUILD_PROGRAM_FAILURE"), HasSubstr("oops")));
}

TEST_F(Driver, ListsWhateverFails) {
  for (long Call = 1; Faults.Countdown <= 0; ++Call) {
    Faults.Countdown = Call;
    Runtime Devices(faulty());
    if (!Devices.problem().empty() &&
        !StringRef(Devices.problem()).contains("neither")) {
      EXPECT_THAT(Devices.problem(), HasSubstr(Faults.Failed + " failed"));
    }
  }
}

TEST_F(Driver, FailsEachCallOfABuild) {
  Runtime Devices(faulty());
  // Once the context is there, the calls are numbered anew.
  for (int Sweep = 0; Sweep != 2; ++Sweep)
    failEachCall([&] { return buildPairs(Devices).takeError(); },
                 [&](const DriverError &Fault) {
                   EXPECT_EQ(Fault.Device, must(Devices.best()).info().Name);
                 });
  EXPECT_THAT(FailedCalls,
              testing::IsSupersetOf({"clCreateContext", "clBuildProgram"}));
}

TEST_F(Driver, OpensADeviceDuringOtherWork) {
  Runtime Devices(faulty("sharedMemory=0"));
  Device &Best = must(Devices.best());
  Faults.Only = "clCreateContext";
  Faults.Countdown = 1;
  EXPECT_THAT(toString(Best.openDuring(Error::success)),
              HasSubstr("clCreateContext failed"));
  Faults.Countdown = 1;
  EXPECT_EQ(toString(Best.openDuring([] { return createStringError("own"); })),
            "own");
  // A class's initialiser may run a kernel in the middle of a compile.
  auto Build = [&] { return buildPairs(Devices).takeError(); };
  EXPECT_EQ(toString(Best.openDuring(Build)), "");
  EXPECT_EQ(Faults.Live, 1) << "the context alone";
}

TEST_F(Driver, FailsEachCallOfALaunch) {
  const std::string GPU = "sharedMemory=0,chunkBytes=4096,stagingBytes=16384,"
                          "sliceBytes=8192,sliceGroups=1,holdMillis=100000";
  for (const std::string &Knobs :
       {std::string("copyBytes=1000,holdMillis=100000"), GPU,
        GPU + ",pageLockBytes=4096"}) {
    Runtime Devices(faulty(Knobs));
    auto Kernel = must(buildPairs(Devices));
    for (Pairs::Mode How : {Pairs::Plain, Pairs::Printing}) {
      Pairs Work(How, 3001);
      Work.In.Moves = Work.Out.Moves = false;
      const std::vector<int> Before = Work.Expected;
      auto Run = [&] {
        Work.Expected = Before;
        copy(Before, Work.Out.Values.begin());
        Error Failed = Kernel->launch(Work.Request).takeError();
        EXPECT_TRUE(Failed || Work.isRight());
        return Failed;
      };
      failEachCall(Run, [&](const DriverError &Fault) {
        EXPECT_TRUE(!Fault.Intact || Work.isRight(0));
        EXPECT_EQ(toString(Run()), "") << "the next run must work";
        if (Knobs == GPU)
          must(Devices.best()).trim(0);
      });
    }
  }
  EXPECT_THAT(FailedCalls, testing::IsSupersetOf(
                               {"clCreateBuffer", "clCreateCommandQueue",
                                "clEnqueueMapBuffer", "clEnqueueNDRangeKernel",
                                "clEnqueueReadBuffer", "clFinish", "clFlush"}));
}

TEST_F(Driver, SetsOnlyTheArgumentsThatChanged) {
  Runtime Devices(faulty("sharedMemory=0"));
  auto Kernel = must(buildPairs(Devices));
  Faults.Only = "clSetKernelArg";
  auto CountSettings = [&](int64_t Items) {
    constexpr long Plenty = 1000;
    Faults.Countdown = Plenty;
    Pairs Work(Pairs::Plain, Items);
    auto In = must(Buffer::create(must(Devices.best()), Work.In.size()));
    cantFail(In->write(0, Work.In, 0, Work.In.size()));
    Work.Values[0] = {.Resident = In.get()};
    must(Kernel->launch(Work.Request));
    EXPECT_TRUE(Work.isRight());
    return Plenty - Faults.Countdown;
  };
  long All = CountSettings(1000);
  // The input is new each time, though it may have the handle of the last.
  long Again = CountSettings(1000);
  EXPECT_GE(Again, 1);
  EXPECT_LE(Again, All / 2);
  EXPECT_LT(CountSettings(999), All);
}

TEST_F(Driver, FailsEachCallOnABuffer) {
  Runtime Devices(faulty("sharedMemory=0,chunkBytes=4096,stagingBytes=16384"));
  Device &Best = must(Devices.best());
  // Once the context is there, the calls are numbered alike in each run.
  must(Buffer::create(Best, 1));
  HeapArray From(5000), To(4999);
  auto Run = [&]() -> Error {
    Best.trim(0);
    auto Made = Buffer::create(Best, From.size());
    if (!Made)
      return Made.takeError();
    Buffer &Resident = **Made;
    if (Error Failed = Resident.write(0, From, 0, From.size()))
      return Failed;
    if (Error Failed = Resident.copyTo(sizeof(int), Resident, 0, To.size()))
      return Failed;
    return Resident.read(0, To, 0, To.size());
  };
  failEachCall(Run, [&](const DriverError &) {
    EXPECT_EQ(toString(Run()), "") << "the next run must work";
    EXPECT_EQ(ArrayRef(From.Values).drop_front(), ArrayRef(To.Values));
    fill(To.Values.begin(), To.Values.end(), 0);
  });
  EXPECT_THAT(FailedCalls, testing::IsSupersetOf(
                               {"clEnqueueFillBuffer", "clEnqueueCopyBuffer"}));
}

TEST_F(Driver, RefusesAGroupThatWouldOverflowPoCLsStack) {
  Runtime Devices(faulty());
  Device &Best = must(Devices.best());
  if (!StringRef(Devices.platforms()[Best.info().Platform].Name)
           .contains("Portable"))
    GTEST_SKIP() << "other drivers give the limit themselves";
  KernelInterface Interface = pairsInterface();
  Interface.Entries[1].PrivateBytes = 1 << 20;
  auto Kernel =
      must(Program::build(Best, Interface, Program::Form::Source, PairsSource));
  Pairs Work(Pairs::General, 64);
  Work.Request.Local = {64, 1, 1};
  EXPECT_THAT(toString(Kernel->launch(Work.Request).takeError()),
              HasSubstr("over the limit of 32 for this kernel"));
}

TEST_F(Driver, FreesIdleBuffersWhenOutOfMemory) {
  Runtime Devices(faulty("sharedMemory=0"));
  Device &Best = must(Devices.best());
  Pairs Work(Pairs::Plain, 1000);
  must(must(buildPairs(Devices))->launch(Work.Request));
  ASSERT_GT(Best.idleBytes(), 0U);
  Faults.Only = "clCreateBuffer";
  Faults.Code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  Faults.Countdown = 1;
  EXPECT_EQ(toString(Buffer::create(Best, 100).takeError()), "");
  EXPECT_EQ(Best.idleBytes(), 0U);
}

TEST(Signals, DriversLeaveTheHandlersAlone) {
  // Drivers install their handlers once, so each way needs a process of its
  // own.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  auto Run = [](const char *Knobs) {
    const int Signals[] = {SIGSEGV, SIGFPE,  SIGBUS, SIGILL,
                           SIGINT,  SIGTERM, SIGQUIT};
    void (*Ours)(int) = [](int) { _exit(2); };
    for (int Signal : Signals)
      signal(Signal, Ours);
    Runtime Devices(tuned(Knobs));
    Pairs Work(Pairs::Plain, 100);
    must(must(buildPairs(Devices))->launch(Work.Request));
    _exit(any_of(Signals,
                 [&](int Signal) { return signal(Signal, Ours) != Ours; }));
  };
  EXPECT_EXIT(Run("signalFilter=1"), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(Run("signalFilter=0"), testing::ExitedWithCode(0), "");
}

} // namespace

//===- CommandOutputTest.cpp - Launches what the command wrote ------------===//

#include "Kernels.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

std::string emit(const std::string &Kind) {
  constexpr const char *Command = TEST_BUILD "/bin/jvm2spirv";
  std::string File = TEST_CLASSES "/Scale." + Kind;
  EXPECT_EQ(sys::ExecuteAndWait(Command, {Command, "-cp", TEST_CLASSES, "Scale",
                                          "--emit=" + Kind, "-o", File}),
            0);
  return must(errorOrToExpected(MemoryBuffer::getFile(File)))
      ->getBuffer()
      .str();
}

TEST(CommandOutput, RunsFromItsInterfaceAlone) {
  Runtime Devices;
  auto *Target = find_if(Devices.devices(), [](const Device &Each) {
    return Each.info().formatName() == "SPIR-V";
  });
  ASSERT_NE(Target, Devices.devices().end()) << Devices.problem();
  auto Kernel = must(Program::build(
      *Target, must(json::parse<KernelInterface>(emit("interface"))),
      Program::Form::Compiled, emit("spirv")));

  constexpr int Length = 101;
  HeapArray In(Length, 1), Out(Length);
  std::vector<ArgumentValue> Values;
  for (const Argument &A : Kernel->interface().Arguments) {
    ArgumentValue &Value = Values.emplace_back();
    if (A.Kind == ArgumentKind::Array)
      Value.Host = A.Path == "in" ? &In : &Out;
    else if (A.Kind == ArgumentKind::Length)
      Value.Bits = Length;
    else if (A.Kind == ArgumentKind::Scalar)
      Value.Bits = A.Field == "factor" ? 3 : 1;
  }
  LaunchRequest Request{.Global = {Length, 1, 1}, .Arguments = Values};
  EXPECT_TRUE(must(Kernel->launch(Request)).Failure.empty());
  for (int I = 0; I != Length; ++I)
    ASSERT_EQ(Out.Values[I], -3 * (I + 1));

  Request.Global[0] = Length + 1;
  std::vector<int64_t> Failure = must(Kernel->launch(Request)).Failure;
  ASSERT_GE(Failure.size(), 4U);
  EXPECT_EQ(Failure[1], Length) << "the work-item past the end fails";
}

} // namespace

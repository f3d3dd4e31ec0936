//===- CompileThreadTest.cpp - The compiler's own thread ------------------===//

#include "CompileThread.h"
#include <gmock/gmock.h>
#include <thread>

using namespace llvm;
using namespace jvm2spirv;

namespace {

Expected<std::string> echo(const Question &Asked) { return Asked.Text; }

TEST(CompileThread, AnswersOnTheCallingThread) {
  std::thread::id Caller = std::this_thread::get_id();
  auto Result = runOnCompileThread(
      [&](Oracle Ask) {
        EXPECT_NE(std::this_thread::get_id(), Caller);
        return CompiledKernel{cantFail(Ask({Question::Kind::Class, "a"})) +
                              cantFail(Ask({Question::Kind::Shape, "b"}))};
      },
      [&](const Question &Asked) {
        EXPECT_EQ(std::this_thread::get_id(), Caller);
        return echo(Asked);
      });
  EXPECT_EQ(cantFail(std::move(Result)).Code, "ab");
}

TEST(CompileThread, SurvivesFatalErrors) {
  for (bool OutOfMemory : {false, true}) {
    Error Failed = runOnCompileThread(
                       [&](Oracle) -> CompiledKernel {
                         if (OutOfMemory)
                           report_bad_alloc_error("the reason");
                         report_fatal_error("the reason");
                       },
                       echo)
                       .takeError();
    EXPECT_TRUE(Failed.isA<InternalError>());
    EXPECT_THAT(toString(std::move(Failed)), testing::HasSubstr("the reason"));
  }
}

} // namespace

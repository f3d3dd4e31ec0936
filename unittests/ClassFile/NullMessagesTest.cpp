//===- NullMessagesTest.cpp - Null messages against a JVM's ---------------===//
//
// The JVM is that of JAVA_HOME if it is set, so that other JDKs can be tried.
//
//===----------------------------------------------------------------------===//

#include "TestClasses.h"
#include "jvm2spirv/ClassFile/Bytecode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace jvm2spirv;

static std::string jdk() {
  return sys::Process::GetEnv("JAVA_HOME").value_or(TEST_JDK);
}

/// The messages of all of the method's instructions.
static std::vector<std::string> messagesOf(const MethodInfo &Method) {
  std::vector<BytecodeInstruction> Code = must(decode(Method));
  NullMessages Messages(Method, Code);
  std::vector<std::string> All;
  for (const BytecodeInstruction &I : Code)
    if (std::string Text = Messages.at(I.Offset); !Text.empty())
      All.push_back(Text);
  return All;
}

static void compareWithJVM(StringRef DebugFlag) {
  std::string Folder = TEST_CLASSES + DebugFlag.split(':').first.str() +
                       DebugFlag.split(':').second.str();
  std::string Javac = jdk() + "/bin/javac", Java = jdk() + "/bin/java";
  std::string Report = Folder + "/report.txt";
  std::string Source = TEST_SOURCES "/Inputs/Nulls.java";
  sys::fs::remove(Report);
  ASSERT_EQ(
      sys::ExecuteAndWait(Javac, {Javac, DebugFlag, "-d", Folder, Source}), 0);
  ASSERT_EQ(sys::ExecuteAndWait(Java, {Java, "-cp", Folder, "Nulls"},
                                std::nullopt, {std::nullopt, Report, {}}),
            0);

  ClassPath Classes;
  Classes.append(openFolder(Folder));
  Classes.append(must(openModuleImage(jdk())));
  auto File = MemoryBuffer::getFile(Report);
  StringMap<StringRef> Expected;
  for (StringRef Line : split(File.get()->getBuffer(), '\n'))
    Expected.insert(Line.split(' '));
  for (const MethodInfo &Method : must(Classes.load("Nulls")).Methods) {
    if (!Method.is(AccPublic) || Method.Name == "main")
      continue;
    EXPECT_THAT(messagesOf(Method),
                testing::Contains(Expected.lookup(Method.Name).str()))
        << Method.describe();
  }
}

TEST(NullMessages, EqualTheJVMsWithVariableNames) { compareWithJVM("-g"); }
TEST(NullMessages, EqualTheJVMsWithoutThem) { compareWithJVM("-g:none"); }

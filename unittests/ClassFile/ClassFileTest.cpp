//===- ClassFileTest.cpp - The parser and descriptors ---------------------===//

#include "TestClasses.h"
#include "jvm2spirv/ClassFile/Bytecode.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/ClassFile/Limits.h"

using namespace jvm2spirv;
using namespace testing;

static std::unique_ptr<ClassFile> parse(StringRef Class) {
  return must(ClassFile::parse(bytesOf(Class)));
}

TEST(Descriptor, OnlyWellFormedOnesPass) {
  for (const char *Good : {"I", "[[D", "La/B;", "[La)b;"})
    EXPECT_TRUE(isFieldDescriptor(Good)) << Good;
  for (const char *Bad : {"", "V", "[", "[V", "L;", "La", "II", "L[I;", "()V"})
    EXPECT_FALSE(isFieldDescriptor(Bad)) << Bad;
  for (const char *Bad : {"", "(", "()", "(V)V", "()VV", "(I", "I"})
    EXPECT_FALSE(isMethodDescriptor(Bad)) << Bad;
  EXPECT_TRUE(isFieldDescriptor(std::string(255, '[') + "I"));
  EXPECT_FALSE(isFieldDescriptor(std::string(256, '[') + "I"));
  EXPECT_TRUE(isMethodDescriptor("(" + std::string(127, 'J') + "I)V"));
  EXPECT_FALSE(isMethodDescriptor("(" + std::string(128, 'J') + ")V"));
}

TEST(Descriptor, SplitsAndPrints) {
  MethodDescriptor Parts = splitMethodDescriptor("(J[[La)b;I)[F");
  EXPECT_THAT(Parts.Parameters, ElementsAre("J", "[[La)b;", "I"));
  EXPECT_EQ(Parts.Result, "[F");
  EXPECT_EQ(Parts.parameterSlots(), 4u);
  EXPECT_EQ(sourceParameters("(Z[[La/B;)V"), "boolean, a.B[][]");
}

TEST(ClassFile, ReadsConstants) {
  auto Class = parse("Sample");
  EXPECT_EQ(Class->SourceFile, "Sample.java");
  unsigned Big = Class->findField("BIG", "J")->ConstantValue;
  EXPECT_EQ(*Class->Pool.get<int64_t>(Big), int64_t(1) << 40);
  unsigned Text = Class->findField("TEXT", "Ljava/lang/String;")->ConstantValue;
  EXPECT_EQ(Class->Pool.get<StringEntry>(Text)->Text,
            llvm::StringLiteral::withInnerNUL("é\0\U0001F600\uFFFD"));
  EXPECT_EQ(Class->Pool.get<float>(Big), nullptr);
  EXPECT_EQ(Class->Pool.get<float>(UINT16_MAX), nullptr);
}

TEST(ClassFile, ReadsCode) {
  auto Class = parse("Sample");
  const MethodCode &Code = Class->findMethod("method", "(ID)I")->Code.value();
  ASSERT_EQ(Code.Handlers.size(), 1u);
  EXPECT_EQ(Code.Handlers[0].Class, "java/lang/IllegalStateException");
  EXPECT_EQ(Code.lineAt(Code.Bytes.size() - 1), Code.lineAt(0) + 3);
  EXPECT_THAT(Code.Variables,
              Contains(AllOf(Field(&LocalVariable::Name, "second"),
                             Field(&LocalVariable::Slot, 2))));
  EXPECT_EQ(Class->BootstrapMethods.at(0).Arguments.size(), 3u);
}

TEST(ClassFile, ReadsAnnotations) {
  auto Class = parse("Sample");
  Annotation Mark =
      Class->findField("marked", "Ljava/util/List;")->Annotations.at(0);
  EXPECT_EQ(Mark.Class, "Sample$Mark");
  EXPECT_THAT(Mark.Integers,
              ElementsAre(Pair("number", -7), Pair("wide", int64_t(1) << 40)));
  EXPECT_THAT(Mark.Strings, ElementsAre(Pair("text", "hello")));
  EXPECT_THAT(Class->findMethod("method", "(ID)I")->ParameterAnnotations,
              ElementsAre(SizeIs(0), SizeIs(1)));
  EXPECT_THAT(parse("Sample$Inner")->Methods.at(0).ParameterAnnotations,
              ElementsAre(SizeIs(0), SizeIs(1), SizeIs(0)));
  EXPECT_THAT(parse("Sample$Point")->findField("x", "I")->Annotations,
              ElementsAre(Field(&Annotation::Class, "Sample$Mark"),
                          Field(&Annotation::Class, "Sample$OnComponent")));
}

TEST(ClassFile, RenamesAparapisOldPackage) {
  auto Class = parse("Sample");
  EXPECT_EQ(Class->Super, "com/aparapi/Kernel");
  const FieldInfo *Field = Class->findField("marked", "Ljava/util/List;");
  EXPECT_EQ(Field->Signature, "Ljava/util/List<Lcom/aparapi/Kernel;>;");
  EXPECT_EQ(Field->Annotations.at(1).Class, "com/aparapi/Kernel$Local");
}

TEST(ClassFile, TakesVersions45To69) {
  std::vector<uint8_t> Bytes = bytesOf("Linking");
  for (uint8_t Major : {44, 45, 69, 70}) {
    Bytes[7] = Major;
    EXPECT_THAT(errorOf(ClassFile::parse(Bytes)),
                HasSubstr(Major == 44 || Major == 70 ? "supported 45 to 69"
                                                     : "no error"));
  }
}

TEST(ClassFile, RefusesEveryTruncation) {
  std::vector<uint8_t> Bytes = bytesOf("Sample");
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    ASSERT_EQ(errorOf(ClassFile::parse(ArrayRef(Bytes).take_front(Size))),
              "truncated class file: it ends after " + std::to_string(Size) +
                  " bytes");
}

TEST(ClassFile, RefusesOtherFiles) {
  std::vector<uint8_t> Bytes = bytesOf("Sample");
  Bytes.push_back(0);
  EXPECT_THAT(errorOf(ClassFile::parse(Bytes)), HasSubstr("after its end"));
  Bytes[0] = 'P';
  EXPECT_THAT(errorOf(ClassFile::parse(Bytes)), HasSubstr("not a class file"));
  Bytes.resize(MaxClassBytes + 1);
  EXPECT_THAT(errorOf(ClassFile::parse(Bytes)), HasSubstr("limit is 16 MiB"));
}

TEST(ClassFile, NamesTheFaultOfACorruptByte) {
  const std::vector<uint8_t> Good = bytesOf("Sample");
  std::set<std::string> Messages;
  for (size_t At = 0; At < Good.size(); ++At)
    for (uint8_t Flip : {0x01, 0x08, 0x80}) {
      std::vector<uint8_t> Bytes = Good;
      Bytes[At] ^= Flip;
      Messages.insert(errorOf(ClassFile::parse(Bytes)));
    }
  for (const char *Fault :
       {"unknown tag", "missing or has the wrong type", "modified UTF-8",
        "malformed name or descriptor", "shorter than its contents",
        "longer than its contents", "do not fit its locals", "has no code",
        "has no bootstrap method", "unknown kind of handle",
        "annotates parameters", "constant of field BIG has the wrong type"})
    EXPECT_THAT(Messages, Contains(HasSubstr(Fault)));
}

TEST(ClassFile, AllOfJavaBaseLinksAndDecodes) {
  ClassPath Classes = testClasses();
  auto Names = must(must(openModuleImage(TEST_JDK, "java.base"))->list());
  EXPECT_GT(Names.size(), 5000u);
  for (const std::string &Name : Names)
    for (const MethodInfo &Method : must(Classes.load(Name)).Methods)
      ASSERT_THAT(errorOf(decode(Method)),
                  EndsWith(Method.Code ? "no error" : "has no bytecode"));
}

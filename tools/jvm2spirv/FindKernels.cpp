//===- FindKernels.cpp - The kernels that a class holds -------------------===//

#include "FindKernels.h"
#include "jvm2spirv/ClassFile/Bytecode.h"
#include "jvm2spirv/ClassFile/Descriptor.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr StringRef AparapiKernel = "com/aparapi/Kernel";

static bool isInPublicAPI(StringRef Class) {
  return Class.consume_front("org/jvm2spirv/") && !Class.contains('/');
}

/// The rest run on the host, or within a kernel that is found by itself.
static bool takesKernel(const MethodEntry &Callee) {
  return isInPublicAPI(Callee.Class) &&
         !is_contained({"LaunchQueue", "StructArray", "SubGroup"},
                       Callee.Class.rsplit('/').second) &&
         Callee.Name != "onLaunch";
}

/// The method behind the lambda that \p I makes, or null.
static const MethodHandleEntry *lambdaBody(const ClassFile &Class,
                                           const BytecodeInstruction &I) {
  if (I.Op != Opcode::Invokedynamic)
    return nullptr;
  const ConstantPool &Pool = Class.Pool;
  const BootstrapMethod &Factory =
      Class
          .BootstrapMethods[Pool.get<InvokeDynamicEntry>(I.Operand)->Bootstrap];
  if (Pool.get<MethodHandleEntry>(Factory.Handle)->Class !=
          "java/lang/invoke/LambdaMetafactory" ||
      Factory.Arguments.size() < 2)
    return nullptr;
  return Pool.get<MethodHandleEntry>(Factory.Arguments[1]);
}

static std::string labelOfLambda(const MethodInfo &Maker, unsigned Line) {
  std::string Label = "the lambda in " + Maker.describe();
  if (Line && !Maker.Owner->SourceFile.empty())
    Label += (" at " + Maker.Owner->SourceFile + ":" + Twine(Line)).str();
  return Label;
}

/// The API takes a function as its last argument, so the call comes next.
static Error findLambdas(const MethodInfo &Method,
                         std::vector<FoundKernel> &Kernels) {
  auto Code = decode(Method);
  if (!Code)
    return Code.takeError();
  const ClassFile &Class = *Method.Owner;
  for (auto [I, Next] : zip(*Code, drop_begin(*Code))) {
    const MethodHandleEntry *Body = lambdaBody(Class, I);
    if (Body && Body->Kind != HandleKind::NewInvokeSpecial &&
        Next.Op >= Opcode::Invokevirtual &&
        Next.Op <= Opcode::Invokeinterface &&
        takesKernel(*Class.Pool.get<MethodEntry>(Next.Operand)))
      Kernels.push_back(
          {Body->Class.str(), (Body->Name + Body->Descriptor).str(),
           labelOfLambda(Method,
                         Method.Code ? Method.Code->lineAt(I.Offset) : 0),
           Body->Kind != HandleKind::InvokeStatic});
  }
  return Error::success();
}

/// The element class that \p Call shows, if it is a StructArray's: get casts
/// its result, and update takes a lambda of it.
static StringRef getElementClass(const ClassFile &Class,
                                 const BytecodeInstruction &Before,
                                 const BytecodeInstruction &Call,
                                 const BytecodeInstruction &After) {
  if (Call.Op != Opcode::Invokevirtual)
    return "";
  const auto *Callee = Class.Pool.get<MethodEntry>(Call.Operand);
  if (Callee->Class != "org/jvm2spirv/StructArray")
    return "";
  if (Callee->Name == "get" && After.Op == Opcode::Checkcast)
    return Class.Pool.get<ClassEntry>(After.Operand)->Name;
  const MethodHandleEntry *Action = lambdaBody(Class, Before);
  if (Callee->Name != "update" || !Action ||
      !Action->Descriptor.starts_with("("))
    return "";
  MethodDescriptor Types = splitMethodDescriptor(Action->Descriptor);
  if (Types.Parameters.empty())
    return Action->Class;
  return Types.Parameters.back().starts_with("L")
             ? classOfDescriptor(Types.Parameters.back())
             : "";
}

StringRef jvm2spirv::findElementClass(ClassPath &Classes,
                                      const FoundKernel &Kernel) {
  StringRef Whole = Kernel.Method, Name = Whole.split('(').first;
  Expected<const MethodInfo &> Method = Classes.resolve(
      MethodEntry{Kernel.Class, Name, Whole.drop_front(Name.size())});
  if (errorToBool(Method.takeError()) || !Method->Code)
    return "";
  auto Code = expectedToOptional(decode(*Method));
  StringRef Only;
  for (size_t I = 1; Code && I + 1 < Code->size(); ++I) {
    StringRef Shown = getElementClass(*Method->Owner, (*Code)[I - 1],
                                      (*Code)[I], (*Code)[I + 1]);
    if (Only.empty())
      Only = Shown;
    else if (!Shown.empty() && Shown != Only)
      return "";
  }
  return Only;
}

static bool callsAPI(const ClassFile &Class) {
  return any_of(Class.Pool.Entries, [](const PoolEntry &Entry) {
    const auto *Callee = std::get_if<MethodEntry>(&Entry);
    return Callee && takesKernel(*Callee);
  });
}

Expected<std::vector<FoundKernel>> jvm2spirv::findKernels(ClassPath &Classes,
                                                          StringRef Name) {
  Expected<const ClassFile &> Class = Classes.load(Name);
  if (!Class)
    return Class.takeError();
  std::vector<FoundKernel> Kernels;
  if (!Class->is(AccAbstract) && Classes.isSubtype(*Class, AparapiKernel))
    Kernels.push_back({Class->Name.str(), "run", binaryNameOfClass(Name)});
  if (!isInPublicAPI(Name) && callsAPI(*Class))
    for (const MethodInfo &Method : Class->Methods)
      if (Method.Code)
        if (Error E = findLambdas(Method, Kernels))
          return E;
  return Kernels;
}

//===- Program.cpp - What the frontend's stages share ---------------------===//

#include "Program.h"
#include "jvm2spirv/IR/Kernel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// Any number that no device memory has.
static constexpr unsigned ReferenceSpace = 7;

static constexpr std::pair<StringLiteral, StringLiteral> Boxes[] = {
    {"java/lang/Boolean", "Z"},   {"java/lang/Byte", "B"},
    {"java/lang/Character", "C"}, {"java/lang/Short", "S"},
    {"java/lang/Integer", "I"},   {"java/lang/Long", "J"},
    {"java/lang/Float", "F"},     {"java/lang/Double", "D"}};

StringRef frontend::getBoxedDescriptor(StringRef Class) {
  for (auto [Box, Descriptor] : Boxes)
    if (Box == Class)
      return Descriptor;
  return {};
}

StringRef frontend::getBoxClass(StringRef Descriptor) {
  for (auto [Box, Boxed] : Boxes)
    if (Boxed == Descriptor)
      return Box;
  return {};
}

static std::string simpleNameOfDescriptor(StringRef Descriptor) {
  std::string Name = sourceNameOfDescriptor(Descriptor);
  return Name.substr(Name.rfind('.') + 1);
}

static std::string describeParameters(StringRef Descriptor) {
  return join(map_range(splitMethodDescriptor(Descriptor).Parameters,
                        simpleNameOfDescriptor),
              ", ");
}

std::string frontend::simpleName(StringRef Class) {
  return simpleNameOfDescriptor(descriptorOfClass(Class));
}

std::string frontend::describeMethod(StringRef Class, StringRef Name,
                                     StringRef Descriptor) {
  std::string Callee = Name == "<init>" ? "new " + simpleName(Class)
                                        : simpleName(Class) + "." + Name.str();
  return Callee + "(" + describeParameters(Descriptor) + ")";
}

Program::Program(Module &M, ClassPath &Classes, const CompileOptions &Options)
    : M(M), Classes(Classes), Options(Options),
      ReferenceType(PointerType::get(M.getContext(), ReferenceSpace)),
      Debug(std::make_unique<DIBuilder>(M)),
      Unit(Debug->createCompileUnit(
          dwarf::DW_LANG_Java, Debug->createFile("kernel", ""), "jvm2spirv",
          /*isOptimized=*/true, "", 0, "", DICompileUnit::LineTablesOnly)) {
  M.addModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);
}

Program::~Program() = default;

Type *Program::stackType(StringRef Descriptor) const {
  LLVMContext &Context = M.getContext();
  switch (Descriptor.front()) {
  case 'V':
    return Type::getVoidTy(Context);
  case 'J':
    return Type::getInt64Ty(Context);
  case 'F':
    return Type::getFloatTy(Context);
  case 'D':
    return Type::getDoubleTy(Context);
  case 'L':
  case '[':
    return ReferenceType;
  default:
    return Type::getInt32Ty(Context);
  }
}

FunctionType *Program::signature(const MethodInfo &Method) const {
  MethodDescriptor Parts = splitMethodDescriptor(Method.Descriptor);
  SmallVector<Type *> Parameters;
  if (!Method.is(AccStatic))
    Parameters.push_back(ReferenceType);
  for (StringRef Parameter : Parts.Parameters)
    Parameters.push_back(stackType(Parameter));
  return FunctionType::get(stackType(Parts.Result), Parameters, false);
}

Function *Program::createFunction(const MethodInfo &Method) {
  Function *F =
      Function::Create(signature(Method), Function::InternalLinkage, "", M);
  // LLVM's inliner wires a callee's throws to its callers' landing pads, for
  // which it wants a personality. None survives the frontend.
  F->setPersonalityFn(cast<Constant>(
      M.getOrInsertFunction("java.personality", stackType("I")).getCallee()));

  DIFile *File = Debug->createFile(Method.Owner->SourceFile, "");
  unsigned Line = Method.Code ? Method.Code->lineAt(0) : 0;
  DISubprogram *Scope = Debug->createFunction(
      File, Method.Name,
      binaryNameOfClass(Method.Owner->Name) + "(" +
          describeParameters(Method.Descriptor) + ")",
      File, Line, Debug->createSubroutineType(Debug->getOrCreateTypeArray({})),
      Line, DINode::FlagZero, DISubprogram::SPFlagDefinition);
  Debug->finalizeSubprogram(Scope);
  F->setSubprogram(Scope);
  Methods[Scope] = &Method;
  return F;
}

const MethodInfo &Program::methodAt(const DILocation &Location) const {
  return *Methods.at(Location.getScope()->getSubprogram());
}

void Program::keepOnly(Function &Kernel) {
  Debug->finalize();
  Ops.clear();
  for (Function &F : M)
    if (&F != &Kernel && !F.isDeclaration())
      F.deleteBody();
  for (Function &F : make_early_inc_range(M))
    if (&F != &Kernel && F.use_empty())
      F.eraseFromParent();
}

Function *Program::declare(ObjectOp Op, FunctionType *Type) {
  Function *F = Function::Create(Type, Function::ExternalLinkage, "", M);
  if (!Op.mayThrow())
    F->setDoesNotThrow();
  Ops[F] = &OpStorage.emplace_back(std::move(Op));
  return F;
}

const ObjectOp *Program::getOp(const Value *V) const {
  const auto *Call = dyn_cast<CallBase>(V);
  return Call ? Ops.lookup(Call->getCalledOperand()) : nullptr;
}

Value *Program::strip(Value *V) const {
  while (isOp(V, OpKind::Narrow))
    V = cast<CallBase>(V)->getArgOperand(0);
  return V;
}

const FieldInfo &Program::hiddenField(const Twine &Name, StringRef Descriptor) {
  auto [It, IsNew] = HiddenFields.try_emplace((Name + ":" + Descriptor).str());
  if (IsNew) {
    It->second.Name = It->first();
    It->second.Descriptor = save(Descriptor);
  }
  return It->second;
}

const FieldInfo &Program::operandField(unsigned Number, const Type *Ty) {
  for (StringRef Descriptor : {"I", "J", "F", "D"})
    if (stackType(Descriptor) == Ty)
      return hiddenField(Twine(Number), Descriptor);
  return hiddenField(Twine(Number), ObjectDescriptor);
}

const FieldInfo *Program::valueField(StringRef Class) {
  Expected<const ClassFile &> File = Classes.load(Class);
  if (!File) {
    consumeError(File.takeError());
    return nullptr;
  }
  auto It = find_if(File->Fields, [](auto &F) { return F.Name == "value"; });
  return It == File->Fields.end() ? nullptr : &*It;
}

Expected<const ClassFile &>
Program::defineClass(const Twine &Name, function_ref<void(ClassFile &)> Fill) {
  auto File = std::make_unique<ClassFile>();
  StringSaver Saver(File->Storage);
  File->Name = Saver.save(Name);
  File->Access = AccFinal | AccSynthetic;
  File->Super = "java/lang/Object";
  Fill(*File);
  // The class path may outlive this compilation, and with it our strings.
  auto Adopt = [&](Member &Declared) {
    Declared.Owner = File.get();
    Declared.Name = Saver.save(Declared.Name);
    Declared.Descriptor = Saver.save(Declared.Descriptor);
  };
  for_each(File->Fields, Adopt);
  for_each(File->Methods, Adopt);
  return Classes.define(std::move(File));
}

bool Program::isAssignable(StringRef From, StringRef To) {
  auto [It, IsNew] = Assignable.try_emplace({From, To});
  if (IsNew)
    It->second =
        expectedToOptional(Classes.isAssignable(From, To)).value_or(false);
  return It->second;
}

const MethodInfo *Program::select(StringRef Class, const MethodInfo &Resolved) {
  auto [It, IsNew] = Selected.try_emplace({Class, &Resolved});
  if (IsNew && isAssignable(Class, Resolved.Owner->Name)) {
    if (Expected<const MethodInfo &> Target = Classes.select(Class, Resolved))
      It->second = &*Target;
    else
      consumeError(Target.takeError());
  }
  return It->second;
}

bool frontend::isInJdk(const MethodInfo &Method) {
  StringRef Class = Method.Owner->Name;
  return Class.starts_with("java/") || Class.starts_with("jdk/") ||
         Class.starts_with("sun/");
}

void Program::refuse(const Instruction &Where, const Twine &Message,
                     const Twine &Help) {
  const DILocation *Location = Where.getDebugLoc();
  // A method with no code has no lines, so name the call.
  if (Location && Location->getInlinedAt() && !methodAt(*Location).Code)
    Location = Location->getInlinedAt();
  Diagnostic Refusal = diagnoseAt(Location, Message, Help);

  // Users cannot change the JDK, so name their own call, and only once.
  const MethodInfo *Entered = nullptr;
  for (; Location && isInJdk(methodAt(*Location));
       Location = Location->getInlinedAt())
    Entered = &methodAt(*Location);
  if (Entered && Location) {
    std::string Prefix =
        "cannot call " + describeMethod(*Entered) + " in a kernel";
    if (any_of(Refusals, [&](const Diagnostic &D) {
          return D.Trace == Refusal.Trace &&
                 StringRef(D.Message).starts_with(Prefix);
        }))
      return;
    if (!StringRef(Refusal.Message).starts_with(Prefix))
      Refusal.Message = Prefix + "; inside it: " + Refusal.Message;
  }
  refuse(std::move(Refusal));
}

void Program::refuse(Diagnostic Refusal) {
  // One line of source is reported once, however often it was inlined.
  auto IsRepeat = [&](const Diagnostic &D) {
    return D.Message == Refusal.Message &&
           ArrayRef(D.Trace).take_front() ==
               ArrayRef(Refusal.Trace).take_front();
  };
  if (none_of(Refusals, IsRepeat))
    Refusals.push_back(std::move(Refusal));
}

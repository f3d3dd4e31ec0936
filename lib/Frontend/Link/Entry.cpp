//===- Entry.cpp - Where a kernel starts ----------------------------------===//
//
// An instance method starts on the kernel object. Parameters are read as if
// they were fields of that object.
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Lift/Emitter.h"
#include "Lift/Lift.h"
#include "Link/Link.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// The name in the source if the class file has it, else "arg0" and so on.
static StringRef getParameterName(Program &P, const MethodInfo &Method,
                                  unsigned Number, unsigned Slot) {
  if (Method.Code)
    for (const LocalVariable &Variable : Method.Code->Variables)
      if (Variable.Start == 0 && Variable.Slot == Slot)
        return Variable.Name;
  return P.save("arg" + Twine(Number));
}

/// The parameter that is the work-item's id, if it is an int. As with
/// gpu.range(n).forEach, it is a method's first, and a lambda's last: what the
/// lambda captures comes before.
static size_t getIdParameter(const MethodInfo &Method, size_t Count) {
  bool IsLambda =
      Method.Name.contains("lambda$") || Method.Name.starts_with("$anonfun$");
  return IsLambda ? Count - 1 : 0;
}

/// A class with a field for each parameter.
static Expected<const ClassFile &> defineParameters(Program &P,
                                                    const MethodInfo &Method) {
  MethodDescriptor Types = splitMethodDescriptor(Method.Descriptor);
  return P.defineClass(
      Method.Owner->Name + "$$Parameters" +
          Twine(&Method - Method.Owner->Methods.data()),
      [&](ClassFile &File) {
        unsigned Slot = !Method.is(AccStatic);
        StringRef Generic = Method.Signature.split('(').second;
        for (auto [Number, Descriptor] : enumerate(Types.Parameters)) {
          FieldInfo &Field = File.Fields.emplace_back();
          Field.Name = getParameterName(P, Method, Number, Slot);
          Field.Descriptor = Descriptor;
          Field.Signature = takeGenericType(Generic);
          if (!Method.ParameterAnnotations.empty())
            Field.Annotations = Method.ParameterAnnotations[Number];
          Slot += slotsOf(Descriptor);
        }
      });
}

Expected<Function &> frontend::liftEntry(Program &P, const MethodInfo &Method) {
  Function &F = *liftMethod(P, Method);
  Emitter E(P);
  E.SetInsertPoint(&F.getEntryBlock().front());
  E.SetCurrentDebugLocation(DILocation::get(
      E.getContext(), F.getSubprogram()->getLine(), 0, F.getSubprogram()));
  Value *Kernel = E.emit({OpKind::Kernel}, P.ReferenceType);
  unsigned Receivers = !Method.is(AccStatic);
  if (Receivers)
    F.getArg(0)->replaceAllUsesWith(Kernel);
  if (F.arg_size() == Receivers)
    return F;

  Expected<const ClassFile &> Parameters = defineParameters(P, Method);
  if (!Parameters)
    return Parameters.takeError();
  P.Parameters = &*Parameters;
  size_t Id = Receivers + getIdParameter(Method, Parameters->Fields.size());
  bool TakesItem = Method.Descriptor.contains("Lorg/jvm2spirv/WorkItem;");
  for (auto [Parameter, Field] :
       zip(drop_begin(F.args(), Receivers), Parameters->Fields)) {
    bool IsId =
        Parameter.getArgNo() == Id && Field.Descriptor == "I" && !TakesItem;
    Parameter.replaceAllUsesWith(
        IsId ? createOperation(E, Operation::GlobalId, E.getInt32(0))
             : E.getField(Field, Kernel));
  }
  return F;
}

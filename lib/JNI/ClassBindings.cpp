//===- ClassBindings.cpp - Loaded classes and their objects, for Java -----===//

#include "Process.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace jvm2spirv;

static jbyteArray failed(JNIEnv *Env, StringRef Call, jvmtiError Code) {
  throwError(Env, createStringError(
                      "this JVM does not give a hidden class's code: " + Call +
                      " failed with " + Twine(Code)));
  return nullptr;
}

/// Two bytes for \p Count, then the bytes, which JVMTI allocated.
static jbyteArray withCount(JNIEnv *Env, jint Count, uint8_t *Bytes,
                            jint Size) {
  std::vector<uint8_t> All(2 + Size);
  All[0] = Count >> 8;
  All[1] = Count;
  std::copy_n(Bytes, Size, All.begin() + 2);
  Process::get().Tools->Deallocate(Bytes);
  return toJava(Env, All);
}

JVM2SPIRV_NATIVE(jbyteArray, constantPool, jclass Class) {
  jvmtiEnv *Tools = Process::get().Tools;
  if (!Tools)
    return failed(Env, "GetEnv", JVMTI_ERROR_NOT_AVAILABLE);
  jint Count = 0, Size = 0;
  uint8_t *Bytes = nullptr;
  if (jvmtiError Code = Tools->GetConstantPool(Class, &Count, &Size, &Bytes))
    return failed(Env, "GetConstantPool", Code);
  return withCount(Env, Count, Bytes, Size);
}

JVM2SPIRV_NATIVE(jbyteArray, methodCode, jobject Reflected) {
  jvmtiEnv *Tools = Process::get().Tools;
  jmethodID Method = Env->FromReflectedMethod(Reflected);
  if (!Method || !Tools)
    return failed(Env, "FromReflectedMethod", JVMTI_ERROR_NOT_AVAILABLE);
  jint Locals = 0, Size = 0;
  uint8_t *Bytes = nullptr;
  if (jvmtiError Code = Tools->GetMaxLocals(Method, &Locals))
    return failed(Env, "GetMaxLocals", Code);
  if (jvmtiError Code = Tools->GetBytecodes(Method, &Size, &Bytes))
    return failed(Env, "GetBytecodes", Code);
  return withCount(Env, Locals, Bytes, Size);
}

namespace {
struct Capture {
  jclass Class;
  std::vector<uint8_t> Bytes;
};
} // namespace

/// Takes the bytes, and answers with no class file, so that nothing is
/// redefined.
static void JNICALL captureClass(jvmtiEnv *Tools, JNIEnv *Env, jclass Redefined,
                                 jobject, const char *, jobject, jint Size,
                                 const uint8_t *Bytes, jint *NewSize,
                                 uint8_t **NewBytes) {
  Capture *Wanted = nullptr;
  Tools->GetEnvironmentLocalStorage(reinterpret_cast<void **>(&Wanted));
  if (!Redefined || !Env->IsSameObject(Redefined, Wanted->Class))
    return;
  Wanted->Bytes.assign(Bytes, Bytes + Size);
  if (Tools->Allocate(1, NewBytes) == JVMTI_ERROR_NONE) {
    **NewBytes = 0;
    *NewSize = 1;
  }
}

JVM2SPIRV_NATIVE(jbyteArray, definedBytes, jclass Class) {
  // The capability slows the JVM down, so it is held by an environment of its
  // own.
  jvmtiEnv *Tools = nullptr;
  if (Process::get().VM->GetEnv(reinterpret_cast<void **>(&Tools),
                                JVMTI_VERSION_1_2))
    return nullptr;
  Capture Wanted{static_cast<jclass>(Env->NewGlobalRef(Class))};
  jvmtiCapabilities Needed = {};
  Needed.can_retransform_classes = 1;
  jvmtiEventCallbacks Callbacks = {};
  Callbacks.ClassFileLoadHook = captureClass;
  if (!Tools->AddCapabilities(&Needed) &&
      !Tools->SetEnvironmentLocalStorage(&Wanted) &&
      !Tools->SetEventCallbacks(&Callbacks, sizeof(Callbacks)) &&
      !Tools->SetEventNotificationMode(
          JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr))
    Tools->RetransformClasses(1, &Class);
  Tools->DisposeEnvironment();
  Env->DeleteGlobalRef(Wanted.Class);
  return Wanted.Bytes.empty() ? nullptr : toJava(Env, Wanted.Bytes);
}

JVM2SPIRV_NATIVE(void, allocate, jclass Class, jobjectArray Rows, jint From,
                 jint To) {
  for (jint Row = From; Row != To && !Env->ExceptionCheck(); ++Row)
    moveElement(Env, Rows, Row, Env->AllocObject(Class));
}

template <typename T> static jlong toWord(T Value) {
  if constexpr (std::is_floating_point_v<T>)
    return bit_cast<std::conditional_t<sizeof(T) == sizeof(jint), jint, jlong>>(
        Value);
  else
    return Value;
}

template <typename T> static T fromWord(jlong Word) {
  if constexpr (std::is_floating_point_v<T>)
    return bit_cast<T>(
        static_cast<std::conditional_t<sizeof(T) == sizeof(jint), jint, jlong>>(
            Word));
  else
    return static_cast<T>(Word);
}

namespace {
/// A field of one object, or with a class, a static field.
struct Place {
  JNIEnv *Env;
  jfieldID Field;
  jclass Class;
  jobject Object;

  jlong load(jchar Type) const {
#define TYPE(DESCRIPTOR, NAME, ELEMENT)                                        \
  if (Type == (DESCRIPTOR))                                                    \
    return toWord(Class ? Env->GetStatic##NAME##Field(Class, Field)            \
                        : Env->Get##NAME##Field(Object, Field));
#include "JavaTypes.def"
    return 0;
  }

  void store(jchar Type, jlong Word) const {
#define TYPE(DESCRIPTOR, NAME, ELEMENT)                                        \
  if (Type == (DESCRIPTOR))                                                    \
    Class ? Env->SetStatic##NAME##Field(Class, Field, fromWord<ELEMENT>(Word)) \
          : Env->Set##NAME##Field(Object, Field, fromWord<ELEMENT>(Word));
#include "JavaTypes.def"
  }

  void accessWord(jchar Type, bool Stores, jlongArray Words, jint Row) const {
    jlong Word = Stores ? 0 : load(Type);
    if (Stores)
      Env->GetLongArrayRegion(Words, Row, 1, &Word);
    else
      Env->SetLongArrayRegion(Words, Row, 1, &Word);
    if (Stores && !Env->ExceptionCheck())
      store(Type, Word);
  }

  void accessReference(bool Stores, jobjectArray Values, jint Row) const {
    if (!Stores) {
      moveElement(Env, Values, Row,
                  Class ? Env->GetStaticObjectField(Class, Field)
                        : Env->GetObjectField(Object, Field));
      return;
    }
    jobject Value = Env->GetObjectArrayElement(Values, Row);
    if (!Env->ExceptionCheck())
      Class ? Env->SetStaticObjectField(Class, Field, Value)
            : Env->SetObjectField(Object, Field, Value);
    Env->DeleteLocalRef(Value);
  }
};
} // namespace

JVM2SPIRV_NATIVE(void, accessField, jobject Reflected, jclass Class, jchar Type,
                 jboolean Stores, jobjectArray Rows, jobject Values, jint From,
                 jint To) {
  jfieldID Field = Env->FromReflectedField(Reflected);
  for (jint Row = From; Row != To && !Env->ExceptionCheck(); ++Row) {
    Place At{Env, Field, Class, Env->GetObjectArrayElement(Rows, Row)};
    if (Env->ExceptionCheck() || (!Class && !At.Object))
      continue;
    if (Type == 'L')
      At.accessReference(Stores, static_cast<jobjectArray>(Values), Row);
    else
      At.accessWord(Type, Stores, static_cast<jlongArray>(Values), Row);
    Env->DeleteLocalRef(At.Object);
  }
}

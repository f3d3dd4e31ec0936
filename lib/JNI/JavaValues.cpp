//===- JavaValues.cpp - Strings, arrays and exceptions for Java -----------===//

#include "JavaValues.h"
#include "jvm2spirv/Runtime/Errors.h"
#include "jvm2spirv/Support/Diagnostic.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace jvm2spirv;

// JNI's own conversions use modified UTF-8, so strings cross as UTF-16.

std::string jvm2spirv::toUTF8(JNIEnv *Env, jstring Text) {
  if (!Text)
    return "";
  std::vector<UTF16> Units(Env->GetStringLength(Text));
  Env->GetStringRegion(Text, 0, static_cast<jsize>(Units.size()), Units.data());
  std::string Bytes(3 * Units.size(), '\0');
  const UTF16 *From = Units.data();
  auto *Start = reinterpret_cast<UTF8 *>(Bytes.data()), *To = Start;
  ConvertUTF16toUTF8(&From, From + Units.size(), &To, To + Bytes.size(),
                     lenientConversion);
  Bytes.resize(To - Start);
  return Bytes;
}

jstring jvm2spirv::toJava(JNIEnv *Env, StringRef Text) {
  if (Env->ExceptionCheck())
    return nullptr;
  SmallVector<UTF16, 128> Units;
  if (!convertUTF8ToUTF16String(Text, Units))
    convertUTF8ToUTF16String(json::fixUTF8(Text), Units);
  return Env->NewString(Units.data(), static_cast<jsize>(Units.size()));
}

jlongArray jvm2spirv::toJava(JNIEnv *Env, ArrayRef<int64_t> Words) {
  auto Length = static_cast<jsize>(Words.size());
  jlongArray Array =
      Env->ExceptionCheck() ? nullptr : Env->NewLongArray(Length);
  if (Array)
    Env->SetLongArrayRegion(Array, 0, Length, Words.data());
  return Array;
}

jbyteArray jvm2spirv::toJava(JNIEnv *Env, ArrayRef<uint8_t> Bytes) {
  auto Length = static_cast<jsize>(Bytes.size());
  jbyteArray Array =
      Env->ExceptionCheck() ? nullptr : Env->NewByteArray(Length);
  if (Array)
    Env->SetByteArrayRegion(Array, 0, Length,
                            reinterpret_cast<const jbyte *>(Bytes.data()));
  return Array;
}

jobjectArray jvm2spirv::newArray(JNIEnv *Env, const char *ElementClass,
                                 size_t Length) {
  jclass Class = Env->ExceptionCheck() ? nullptr : Env->FindClass(ElementClass);
  if (!Class)
    return nullptr;
  jobjectArray Array =
      Env->NewObjectArray(static_cast<jsize>(Length), Class, nullptr);
  Env->DeleteLocalRef(Class);
  return Array;
}

void jvm2spirv::moveElement(JNIEnv *Env, jobjectArray Array, size_t Index,
                            jobject Element) {
  if (!Env->ExceptionCheck())
    Env->SetObjectArrayElement(Array, static_cast<jsize>(Index), Element);
  Env->DeleteLocalRef(Element);
}

template <typename... Arguments>
static void construct(JNIEnv *Env, const char *Name, const char *Descriptor,
                      StringRef Message, Arguments... Others) {
  jstring Text = toJava(Env, Message);
  jclass Class = Text ? Env->FindClass(Name) : nullptr;
  jmethodID Constructor =
      Class ? Env->GetMethodID(Class, "<init>", Descriptor) : nullptr;
  if (!Constructor)
    return;
  jobject Thrown = Env->NewObject(Class, Constructor, Text, Others...);
  if (!Env->ExceptionCheck())
    Env->Throw(static_cast<jthrowable>(Thrown));
}

void jvm2spirv::throwNew(JNIEnv *Env, const char *Class, StringRef Message) {
  construct(Env, Class, "(Ljava/lang/String;)V", Message);
}

void jvm2spirv::throwError(JNIEnv *Env, Error Failed) {
  handleAllErrors(
      std::move(Failed),
      [&](const DriverError &E) {
        construct(Env, JVM2SPIRV_CLASS("DriverException"),
                  "(Ljava/lang/String;IZ)V", E.message(), E.Code, E.Intact);
      },
      [&](const DiagnosticError &E) {
        throwNew(Env, JVM2SPIRV_CLASS("DiagnosticException"), E.message());
      },
      [&](const InternalError &E) {
        throwNew(Env, JVM2SPIRV_CLASS("CompilerBugException"), E.message());
      },
      [&](const LimitError &E) {
        throwNew(Env, JVM2SPIRV_CLASS("LimitException"), E.message());
      },
      [&](const ErrorInfoBase &E) {
        throwNew(Env, JVM2SPIRV_CLASS("NativeException"), E.message());
      });
}

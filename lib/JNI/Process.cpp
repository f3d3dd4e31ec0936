//===- Process.cpp - What the library keeps for the whole process ---------===//

#include "Process.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>
#include <link.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace jvm2spirv;

/// What no launch has used for this long is freed.
static constexpr unsigned IdleSeconds = 10;
static constexpr std::chrono::milliseconds LeastTimeBetweenSweeps(50);

jlong Handles::add(JNIEnv *Env, jobject Owner, std::shared_ptr<void> Object) {
  jweak Weak = Env->NewWeakGlobalRef(Owner);
  if (!Weak)
    return 0;
  std::scoped_lock Hold(Lock);
  Entries[++Last] = {Weak, std::move(Object)};
  return Last;
}

std::shared_ptr<void> Handles::find(JNIEnv *Env, jlong Handle) {
  {
    std::scoped_lock Hold(Lock);
    if (auto Found = Entries.find(Handle); Found != Entries.end())
      return Found->second.Object;
  }
  throwNew(Env, "java/lang/IllegalStateException",
           "the program or buffer is closed");
  return nullptr;
}

void Handles::release(JNIEnv *Env, jlong Handle) {
  // The object is destroyed once the lock is released.
  Entry Released;
  std::scoped_lock Hold(Lock);
  if (auto Found = Entries.find(Handle); Found != Entries.end()) {
    Released = std::move(Found->second);
    Entries.erase(Found);
    Env->DeleteWeakGlobalRef(Released.Owner);
  }
}

void Handles::releaseCollected(JNIEnv *Env) {
  std::vector<jlong> Collected;
  {
    std::scoped_lock Hold(Lock);
    for (const auto &[Handle, Each] : Entries)
      if (Env->IsSameObject(Each.Owner, nullptr))
        Collected.push_back(Handle);
  }
  for (jlong Handle : Collected)
    release(Env, Handle);
}

size_t Handles::size() {
  std::scoped_lock Hold(Lock);
  return Entries.size();
}

Process &Process::get() {
  static auto *Instance = new Process;
  return *Instance;
}

static Dl_info thisLibrary() {
  Dl_info Info = {};
  dladdr(reinterpret_cast<void *>(&thisLibrary), &Info);
  return Info;
}

std::string Process::folder() {
  return sys::path::parent_path(thisLibrary().dli_fname).str();
}

StringRef Process::buildId() {
  const auto *Base = static_cast<const char *>(thisLibrary().dli_fbase);
  const auto *Header = reinterpret_cast<const ElfW(Ehdr) *>(Base);
  for (const auto &Segment :
       ArrayRef(reinterpret_cast<const ElfW(Phdr) *>(Base + Header->e_phoff),
                Header->e_phnum)) {
    for (size_t At = 0; Segment.p_type == PT_NOTE && At < Segment.p_memsz;) {
      const char *Start = Base + Segment.p_vaddr;
      const auto *Note = reinterpret_cast<const ElfW(Nhdr) *>(Start + At);
      At += sizeof(*Note) + alignTo(Note->n_namesz, 4);
      if (Note->n_type == NT_GNU_BUILD_ID)
        return {Start + At, Note->n_descsz};
      At += alignTo(Note->n_descsz, 4);
    }
  }
  return "";
}

Process::Busy::Busy() {
  Process &Self = get();
  ++Self.BusyThreads;
  while (Self.Exiting)
    pause();
}

Process::Busy::~Busy() { --get().BusyThreads; }

void Process::watchVM() {
  if (VM->GetEnv(reinterpret_cast<void **>(&Tools), JVMTI_VERSION_1_2) !=
      JNI_OK)
    return;
  jvmtiCapabilities Wanted = {};
  Wanted.can_generate_garbage_collection_events = 1;
  Wanted.can_get_bytecodes = 1;
  Wanted.can_get_constant_pool = 1;
  Wanted.can_tag_objects = 1;
  jvmtiEventCallbacks Callbacks = {};
  Callbacks.GarbageCollectionFinish = [](jvmtiEnv *) {
    Process &Self = get();
    Self.LastPause = Clock::now();
    ++Self.Pauses;
    sem_post(&Self.Paused);
  };
  // Registered last, this runs before the destructors of every library.
  Callbacks.VMDeath = [](jvmtiEnv *, JNIEnv *) {
    on_exit(
        [](int Status, void *) {
          get().Exiting = true;
          if (get().BusyThreads != 0) {
            fflush(nullptr);
            _exit(Status);
          }
        },
        nullptr);
  };
  if (Tools->AddCapabilities(&Wanted) ||
      Tools->SetEventCallbacks(&Callbacks, sizeof(Callbacks)) ||
      Tools->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_VM_DEATH,
                                      nullptr) ||
      Tools->SetEventNotificationMode(
          JVMTI_ENABLE, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, nullptr))
    Tools = nullptr;
}

static bool pinningCopies(JNIEnv *Env) {
  jarray Probe = Env->NewByteArray(1);
  if (!Probe)
    return true;
  void *First = Env->GetPrimitiveArrayCritical(Probe, nullptr);
  void *Second = Env->GetPrimitiveArrayCritical(Probe, nullptr);
  for (void *Address : {Second, First})
    if (Address)
      Env->ReleasePrimitiveArrayCritical(Probe, Address, JNI_ABORT);
  return First != Second;
}

void Process::start(JavaVM *Machine, JNIEnv *Env) {
  std::call_once(Started, [&] {
    VM = Machine;
    sem_init(&Paused, 0, 0);
    watchVM();
    PinningCopies = pinningCopies(Env);
    auto Reap = [](void *) -> void * {
      get().reap();
      return nullptr;
    };
    pthread_t Reaper;
    if (pthread_create(&Reaper, nullptr, Reap, nullptr) == 0)
      pthread_detach(Reaper);
  });
}

void Process::reap() {
  JNIEnv *Env = nullptr;
  std::string Name = "jvm2spirv-reaper";
  JavaVMAttachArgs Arguments = {JNI_VERSION_1_8, Name.data(), nullptr};
  if (VM->AttachCurrentThreadAsDaemon(reinterpret_cast<void **>(&Env),
                                      &Arguments))
    return;
  // A concurrent collector clears references a while after its last pause.
  for (bool JustPaused = false;;) {
    timespec Deadline = {};
    clock_gettime(CLOCK_REALTIME, &Deadline);
    Deadline.tv_sec += JustPaused ? 1 : IdleSeconds;
    JustPaused = sem_timedwait(&Paused, &Deadline) == 0;
    while (sem_trywait(&Paused) == 0)
      ;
    reclaim(Env, IdleSeconds);
    std::this_thread::sleep_for(LeastTimeBetweenSweeps);
  }
}

void Process::reclaim(JNIEnv *Env, unsigned Seconds) {
  Busy Freeing;
  Objects.releaseCollected(Env);
  for (Device &Each : devices())
    Each.trim(Seconds);
}

MutableArrayRef<Device> Process::devices() {
  Runtime *Open = OpenRuntime;
  return Open ? Open->devices() : MutableArrayRef<Device>();
}

Expected<Runtime &> Process::open(StringRef TuningText) {
  std::scoped_lock Hold(OpenLock);
  if (!OpenRuntime) {
    Tuning Knobs;
    Knobs.Loaders.push_back(folder() + "/libOpenCL.so.1");
    if (Error Failed = Knobs.apply(TuningText))
      return Failed;
    OpenRuntime = new Runtime(std::move(Knobs));
  }
  return *OpenRuntime;
}

extern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *VM, void *) {
  JNIEnv *Env = nullptr;
  if (VM->GetEnv(reinterpret_cast<void **>(&Env), JNI_VERSION_1_8) != JNI_OK)
    return JNI_ERR;
  Process::get().start(VM, Env);
  return JNI_VERSION_1_8;
}

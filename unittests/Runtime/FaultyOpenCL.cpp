//===- FaultyOpenCL.cpp - An ICD loader that fails on request -------------===//
//
// It forwards each function of the runtime's table to the real loader.
//
//===----------------------------------------------------------------------===//

#include "FaultyOpenCL.h"
#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <mutex>
#include <tuple>

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

FaultControls Faults;

static bool fails(const char *Name) {
  static std::once_flag Configured;
  std::call_once(Configured, [] {
    const char *Text = getenv("FAULTY_OPENCL");
    if (const char *Colon = Text ? strchr(Text, ':') : nullptr) {
      Faults.Only.assign(Text, Colon);
      Faults.Countdown = strtol(Colon + 1, nullptr, 10);
    }
  });
  if ((!Faults.Only.empty() && Faults.Only != Name) || --Faults.Countdown != 0)
    return false;
  Faults.Failed = Name;
  return true;
}

static cl_int fakeAnswer(cl_device_id, cl_device_info, size_t Room, void *Value,
                         size_t *Size) {
  if (Value)
    memcpy(Value, Faults.FakedValue.data(),
           std::min(Room, Faults.FakedValue.size()));
  if (Size)
    *Size = Faults.FakedValue.size();
  return CL_SUCCESS;
}

template <const char *Name, typename Result, typename... Arguments>
static Result forward(Arguments... Values) {
  static const auto Real = reinterpret_cast<Result (*)(Arguments...)>(
      dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), Name));
  constexpr std::string_view Text = Name;
  std::tuple All(Values...);
  [[maybe_unused]] auto Last = std::get<sizeof...(Values) - 1>(All);
  if constexpr (Text.starts_with("clRelease")) {
    --Faults.Live;
  } else if (fails(Name)) {
    if constexpr (std::is_pointer_v<Result>) {
      *Last = Faults.Code;
      return nullptr;
    } else {
      return Faults.Code;
    }
  }
  if constexpr (Text == "clGetDeviceInfo")
    if (std::get<1>(All) == Faults.FakedKey)
      return fakeAnswer(Values...);
  Result Made = Real(Values...);
  if constexpr (Text.starts_with("clCreate"))
    Faults.Live += Made != nullptr;
  if constexpr (std::is_same_v<decltype(Last), cl_event *>)
    Faults.Live += Last && Made == CL_SUCCESS;
  return Made;
}

// An indirect function takes its signature from the header.
#define FUNCTION(NAME)                                                         \
  static constexpr char NameOf##NAME[] = #NAME;                                \
  extern "C" decltype(&NAME) resolve##NAME() { return forward<NameOf##NAME>; } \
  extern "C" decltype(NAME) NAME __attribute__((ifunc("resolve" #NAME)));
#include "OpenCLFunctions.def"

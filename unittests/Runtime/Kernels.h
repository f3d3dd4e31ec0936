//===- Kernels.h - A kernel and a heap for the runtime's tests --*- C++ -*-===//

#ifndef JVM2SPIRV_UNITTESTS_RUNTIME_KERNELS_H
#define JVM2SPIRV_UNITTESTS_RUNTIME_KERNELS_H

#include "jvm2spirv/Runtime/Errors.h"
#include "jvm2spirv/Runtime/Program.h"
#include <gmock/gmock.h>
#include <numeric>

namespace jvm2spirv {

/// Ends the test program, with the message, on an error.
template <typename T> T must(Expected<T> Result) {
  if (!Result)
    llvm::report_fatal_error(Result.takeError(), false);
  return std::forward<T>(*Result);
}

inline Tuning tuned(StringRef Text) {
  Tuning Knobs;
  EXPECT_EQ(toString(Knobs.apply(Text)), "");
  return Knobs;
}

/// Ints that a collector moves whenever they are unpinned, unless told not to.
class HeapArray final : public HostArray {
public:
  explicit HeapArray(size_t Length, int First = 0)
      : HostArray(nullptr, Length * sizeof(int)), Values(Length) {
    std::iota(Values.begin(), Values.end(), First);
  }
  ~HeapArray() override { EXPECT_FALSE(Pinned); }

  bool isMovable() const override { return true; }
  char *pin() override {
    EXPECT_FALSE(std::exchange(Pinned, true));
    return bytes();
  }
  void unpin(bool /*Written*/) override {
    Pinned = false;
    LastUnpin = std::chrono::steady_clock::now();
    if (Moves)
      move();
  }
  void read(uint64_t Offset, char *To, uint64_t Bytes) override {
    EXPECT_FALSE(Pinned);
    memcpy(To, bytes() + Offset, Bytes);
  }
  void write(uint64_t Offset, const char *From, uint64_t Bytes) override {
    EXPECT_FALSE(Pinned);
    memcpy(bytes() + Offset, From, Bytes);
  }
  uint64_t identity() override { return reinterpret_cast<uintptr_t>(this); }
  uint64_t epoch() const override { return Epoch; }
  void move() {
    Old = Values;
    Old.swap(Values);
    memset(Old.data(), -1, size());
    ++Epoch;
  }

  std::vector<int> Values;
  bool Moves = true;
  uint64_t Epoch = 0;
  std::chrono::steady_clock::time_point LastUnpin;

private:
  char *bytes() { return reinterpret_cast<char *>(Values.data()); }
  std::vector<int> Old;
  bool Pinned = false;
};

/// out[i] = in[i] + in[i + 1] + pass, over a flattened range. The general entry
/// adds that to out[i], through scratch. It fails at a negative in[i], and can
/// print.
inline constexpr const char *PairsSource = R"(
#define PARAMETERS global const int *in, global int *out, int mode, int pass, \
    int sx, int sy, int sz, int ox, int oy, int oz, \
    global int *scratch, local int *tile, global int *status, global int *output
#define ID(d, offset) ((int)(get_group_id(d) + offset) * (int)get_local_size(d) + (int)get_local_id(d))
kernel void plain(PARAMETERS) {
  for (int x = 2 * ID(0, ox); x < min(2 * ID(0, ox) + 2, sx); ++x)
    out[x] = in[x] + in[x + 1] + pass;
}
kernel void general(PARAMETERS) {
  int x = ID(0, ox), y = ID(1, oy), z = ID(2, oz), i = (z * sy + y) * sx + x;
  if (x >= sx || y >= sy || z >= sz)
    return;
  if (in[i] < 0) {
    if (atomic_cmpxchg(status, 0, 1) == 0) {
      status[1] = x, status[2] = y, status[3] = z;
      ((global long *)status)[2] = in[i];
    }
    return;
  }
  if (mode == 2) {
    int at = atomic_add(output, 3);
    global long *words = (global long *)output + 1 + at;
    if (at + 3 <= output[1])
      words[0] = 1, words[1] = i, words[2] = 0;
  }
  volatile global int *mine = scratch + 2 * ((get_global_id(2) * get_global_size(1) +
      get_global_id(1)) * get_global_size(0) + get_global_id(0));
  mine[0] = in[i], mine[1] = in[i + 1];
  out[i] += mine[0] + mine[1] + pass;
})";

inline KernelInterface pairsInterface() {
  auto Kernel = must(llvm::json::parse<KernelInterface>(R"({"version": 1,
    "sites": [{"words": 1}, {"words": 2}],
    "entries": [
      {"name": "plain", "when": ["equal", ["argument", "mode"], 0],
       "coarsening": [2, 1, 1], "preferredGroup": [16, 1, 1],
       "footprints": [
         {"argument": "in", "begin": ["first", 0], "end": ["add", ["last", 0], 2]},
         {"argument": "out", "begin": ["first", 0], "end": ["add", ["last", 0], 1],
          "overwritten": true}]},
      {"name": "general", "preferredGroup": [4, 2, 2], "canFail": true}]})"));
  auto Add = [&](const char *Name, ArgumentKind Kind,
                 AddressSpace Space = AddressSpace::Private) -> Argument & {
    return Kernel.Arguments.emplace_back(
        Argument{Name, Kind, ScalarType::Int, Space});
  };
  Add("in", ArgumentKind::Array, AddressSpace::Global).Reads = true;
  Add("out", ArgumentKind::Array, AddressSpace::Global).Writes = true;
  Add("mode", ArgumentKind::Scalar);
  Add("pass", ArgumentKind::PassId);
  for (ArgumentKind Kind :
       {ArgumentKind::GlobalSize, ArgumentKind::GroupOffset})
    for (unsigned D = 0; D != 3; ++D)
      Add("", Kind).Dimension = D;
  Add("scratch", ArgumentKind::Scratch, AddressSpace::Global).Size =
      LaunchExpr::constant(2);
  Add("tile", ArgumentKind::Array, AddressSpace::Local);
  Add("status", ArgumentKind::Status, AddressSpace::Global);
  Add("output", ArgumentKind::Output, AddressSpace::Global);
  return Kernel;
}

inline Expected<std::unique_ptr<Program>> buildPairs(Runtime &Devices) {
  return Program::build(must(Devices.best()), pairsInterface(),
                        Program::Form::Source, PairsSource);
}

/// A launch of that kernel, whose arrays are longer than the range.
struct Pairs {
  enum Mode : uint8_t { Plain, General, Printing };
  static constexpr size_t Spare = 10, LocalArgument = 11;

  Pairs(Mode How, int64_t X, int64_t Y = 1, int64_t Z = 1)
      : How(How), Items(X * Y * Z), In(Items + Spare), Out(Items + Spare, 5),
        Expected(Out.Values) {
    Values[0].Host = &In;
    Values[1].Host = &Out;
    Values[2].Bits = How;
    Request.Dimensions = Y * Z == 1 ? 1 : 3;
    Request.Global = {X, Y, Z};
    Request.Arguments = Values;
  }

  /// Whether the output is what these passes add to the last that was checked.
  bool isRight(unsigned Passes = 1) {
    for (unsigned Pass = 0; Pass != Passes; ++Pass)
      for (size_t I = 0; I != Items; ++I)
        Expected[I] = (How == Plain ? 0 : Expected[I]) + In.Values[I] +
                      In.Values[I + 1] + static_cast<int>(Pass);
    return Expected == Out.Values;
  }

  Mode How;
  size_t Items;
  HeapArray In, Out;
  std::vector<int> Expected;
  std::array<ArgumentValue, 14> Values;
  LaunchRequest Request;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_UNITTESTS_RUNTIME_KERNELS_H

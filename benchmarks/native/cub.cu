// Times one of CUB's operations on ints, from the call until the device is idle, and prints the
// median in milliseconds and the spread. Its scratch memory is allocated beforehand.
//
//   cub sum|scan|histogram|sort LENGTH

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cub/cub.cuh>
#include <string>
#include <vector>

static constexpr int Bins = 256;

static void check(cudaError_t Status) {
  if (Status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(Status));
    std::exit(1);
  }
}

// The values of Collectives.java.
static __global__ void fill(int *Values, int Length, unsigned Mask) {
  int Index = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned Bits = Index * 0x9e3779b1U;
  Bits = (Bits ^ Bits >> 15) * 0x85ebca6bU;
  if (Index < Length)
    Values[Index] = (Bits ^ Bits >> 13) & Mask;
}

int main(int, char **Words) {
  std::string Operation = Words[1];
  int Length = std::stoi(Words[2]);
  int *In = nullptr, *Out = nullptr;
  check(cudaMalloc(&In, sizeof(int) * Length));
  check(cudaMalloc(&Out, sizeof(int) * Length));
  fill<<<(Length + 255) / 256, 256>>>(In, Length, Operation == "histogram" ? Bins - 1 : ~0U);

  void *Scratch = nullptr;
  size_t Bytes = 0;
  auto Run = [&]() -> cudaError_t {
    if (Operation == "sum")
      return cub::DeviceReduce::Sum(Scratch, Bytes, In, Out, Length);
    if (Operation == "scan")
      return cub::DeviceScan::InclusiveSum(Scratch, Bytes, In, Out, Length);
    if (Operation == "histogram")
      return cub::DeviceHistogram::HistogramEven(Scratch, Bytes, In, Out, Bins + 1, 0, Bins, Length);
    return cub::DeviceRadixSort::SortKeys(Scratch, Bytes, In, Out, Length);
  };
  // With no scratch memory, a call only says how much it needs.
  check(Run());
  check(cudaMalloc(&Scratch, Bytes));

  std::vector<double> Millis(41);
  for (double &Time : Millis) {
    auto Start = std::chrono::steady_clock::now();
    check(Run());
    check(cudaDeviceSynchronize());
    Time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - Start).count();
  }
  std::sort(Millis.begin(), Millis.end());
  std::printf("%g %g\n", Millis[20], (Millis[30] - Millis[10]) / Millis[20]);
}

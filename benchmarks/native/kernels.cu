// Runs one hand-written kernel as CUDA, and prints its median time in milliseconds and the spread.
//
//   kernels NAME WIDTHxHEIGHT "GROUP..." ARGUMENT...
//
// An argument is the bits of a 32-bit scalar, or the absolute path of a file that holds an array.
// Each file is left as one launch leaves it.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// The kernels are in the subset of OpenCL C that these turn into CUDA.
#define __kernel __global__
#define __global
#define __local __shared__
#define restrict __restrict__
#define get_local_id(d) ((d) ? threadIdx.y : threadIdx.x)
#define get_group_id(d) ((d) ? blockIdx.y : blockIdx.x)
#define get_local_size(d) ((d) ? blockDim.y : blockDim.x)
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define barrier(fence) __syncthreads()
#define atomic_add atomicAdd

#include "../kernels/add.cl"
#include "../kernels/black_scholes.cl"
#include "../kernels/histogram.cl"
#include "../kernels/mandelbrot.cl"
#include "../kernels/matmul.cl"
#include "../kernels/nbody.cl"
#include "../kernels/reduction.cl"
#include "../kernels/saxpy.cl"
#include "../kernels/spmv.cl"
#include "../kernels/stencil.cl"
#include "../kernels/tiled_matmul.cl"

#define KERNEL(name) {#name, reinterpret_cast<const void *>(name)}
static const std::map<std::string, const void *> Kernels = {
    KERNEL(add),    KERNEL(black_scholes), KERNEL(histogram),   KERNEL(mandelbrot),
    KERNEL(matmul), KERNEL(nbody),         KERNEL(reduction),   KERNEL(saxpy),
    KERNEL(spmv),   KERNEL(stencil),       KERNEL(tiled_matmul)};

static void check(cudaError_t Status) {
  if (Status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(Status));
    std::exit(1);
  }
}

static dim3 parseSize(const std::string &Text) {
  return dim3(std::stoul(Text), std::stoul(Text.substr(Text.find('x') + 1)));
}

struct Array {
  explicit Array(const char *Path) : Path(Path) {
    std::ifstream File(Path, std::ios::binary | std::ios::ate);
    Host.resize(File.tellg());
    File.seekg(0).read(Host.data(), Host.size());
    check(cudaMalloc(&Device, Host.size()));
    upload();
  }

  void upload() { check(cudaMemcpy(Device, Host.data(), Host.size(), cudaMemcpyHostToDevice)); }

  void save() {
    check(cudaMemcpy(Host.data(), Device, Host.size(), cudaMemcpyDeviceToHost));
    std::fstream(Path, std::ios::binary | std::ios::in | std::ios::out)
        .write(Host.data(), Host.size());
  }

  const char *Path;
  std::vector<char> Host;
  void *Device = nullptr;
};

struct Launch {
  void enqueue(dim3 Group) {
    check(cudaLaunchKernel(Kernel, dim3(Size.x / Group.x, Size.y / Group.y), Group,
                           Arguments.data()));
  }

  /// That many times of the kernel, sorted. Each is taken from a batch behind a launch that keeps
  /// the device busy, since the events around a lone launch would count its latency too.
  std::vector<float> time(dim3 Group, int Runs) {
    constexpr int Batch = 4;
    cudaEvent_t Start, End;
    check(cudaEventCreate(&Start));
    check(cudaEventCreate(&End));
    std::vector<float> Millis(Runs);
    for (float &Time : Millis) {
      enqueue(Group);
      check(cudaEventRecord(Start));
      for (int I = 0; I < Batch; ++I)
        enqueue(Group);
      check(cudaEventRecord(End));
      check(cudaEventSynchronize(End));
      check(cudaEventElapsedTime(&Time, Start, End));
      Time /= Batch;
    }
    std::sort(Millis.begin(), Millis.end());
    return Millis;
  }

  dim3 bestGroup(const char *Candidates) {
    dim3 Best;
    float BestTime = 1e30f;
    std::istringstream Words(Candidates);
    for (std::string Word; Words >> Word;) {
      float Time = time(parseSize(Word), 2).front();
      if (Time < BestTime) {
        BestTime = Time;
        Best = parseSize(Word);
      }
    }
    return Best;
  }

  const void *Kernel;
  dim3 Size;
  std::vector<void *> Arguments;
};

int main(int Count, char **Words) {
  Launch Job{Kernels.at(Words[1]), parseSize(Words[2]), {}};
  std::deque<Array> Arrays;
  std::deque<int> Scalars;
  for (int I = 4; I < Count; ++I) {
    if (Words[I][0] == '/')
      Job.Arguments.push_back(&Arrays.emplace_back(Words[I]).Device);
    else
      Job.Arguments.push_back(&Scalars.emplace_back(std::stoi(Words[I])));
  }
  dim3 Group = Job.bestGroup(Words[3]);
  std::vector<float> Millis = Job.time(Group, 9);
  for (Array &A : Arrays)
    A.upload();
  Job.enqueue(Group);
  for (Array &A : Arrays)
    A.save();
  std::printf("%g %g\n", Millis[4], (Millis[6] - Millis[2]) / Millis[4]);
}

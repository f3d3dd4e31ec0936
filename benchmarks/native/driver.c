// Times what a driver does when it is called from C, and prints the median in milliseconds and the
// spread.
//
//   driver DEVICE launch           the launch and finish of a 64-element add
//   driver DEVICE up|down BYTES    a transfer from or to page-locked memory

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { Most = 16, Launches = 4000, Transfers = 20, Items = 64 };

static void check(cl_int Status) {
  if (Status != CL_SUCCESS) {
    fprintf(stderr, "OpenCL error %d\n", Status);
    exit(1);
  }
}

static cl_device_id findDevice(const char *Wanted) {
  cl_platform_id Platforms[Most];
  cl_uint PlatformCount = 0;
  check(clGetPlatformIDs(Most, Platforms, &PlatformCount));
  for (cl_uint P = 0; P < PlatformCount && P < Most; ++P) {
    cl_device_id Devices[Most];
    cl_uint DeviceCount = 0;
    clGetDeviceIDs(Platforms[P], CL_DEVICE_TYPE_ALL, Most, Devices, &DeviceCount);
    for (cl_uint D = 0; D < DeviceCount && D < Most; ++D) {
      char Name[1024];
      check(clGetDeviceInfo(Devices[D], CL_DEVICE_NAME, sizeof Name, Name, NULL));
      if (strstr(Name, Wanted))
        return Devices[D];
    }
  }
  check(CL_DEVICE_NOT_FOUND);
  return NULL;
}

static double nowInMillis(void) {
  struct timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return (double)Time.tv_sec * 1e3 + (double)Time.tv_nsec / 1e6;
}

static int compare(const void *A, const void *B) {
  double Difference = *(const double *)A - *(const double *)B;
  return (Difference > 0) - (Difference < 0);
}

static void report(double *Millis, int Runs) {
  qsort(Millis, Runs, sizeof(double), compare);
  double Median = Millis[Runs / 2];
  printf("%g %g\n", Median, (Millis[3 * Runs / 4] - Millis[Runs / 4]) / Median);
}

static cl_mem makeBuffer(cl_context Context, cl_mem_flags Flags, size_t Bytes, void *Contents) {
  cl_int Status = CL_SUCCESS;
  cl_mem Buffer = clCreateBuffer(Context, Flags, Bytes, Contents, &Status);
  check(Status);
  return Buffer;
}

static void timeLaunch(cl_context Context, cl_command_queue Queue) {
  const char *Source =
      "kernel void add(global const float *a, global const float *b, global float *c) {"
      "  int i = get_global_id(0); c[i] = a[i] + b[i]; }";
  cl_int Status = CL_SUCCESS;
  cl_program Program = clCreateProgramWithSource(Context, 1, &Source, NULL, &Status);
  check(Status);
  check(clBuildProgram(Program, 0, NULL, "", NULL, NULL));
  cl_kernel Kernel = clCreateKernel(Program, "add", &Status);
  check(Status);
  static float Zeros[Items];
  for (cl_uint I = 0; I < 3; ++I) {
    cl_mem Buffer = makeBuffer(Context, CL_MEM_COPY_HOST_PTR, sizeof Zeros, Zeros);
    check(clSetKernelArg(Kernel, I, sizeof(cl_mem), &Buffer));
  }

  static double Millis[Launches];
  size_t Size = Items;
  for (int Run = -Launches; Run < Launches; ++Run) {
    double Start = nowInMillis();
    check(clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Size, &Size, 0, NULL, NULL));
    check(clFinish(Queue));
    Millis[Run < 0 ? 0 : Run] = nowInMillis() - Start;
  }
  report(Millis, Launches);
}

static void timeTransfer(cl_context Context, cl_command_queue Queue, int Up, size_t Bytes) {
  cl_int Status = CL_SUCCESS;
  cl_mem OnDevice = makeBuffer(Context, 0, Bytes, NULL);
  void *Locked =
      clEnqueueMapBuffer(Queue, makeBuffer(Context, CL_MEM_ALLOC_HOST_PTR, Bytes, NULL), CL_TRUE,
                         CL_MAP_READ | CL_MAP_WRITE, 0, Bytes, 0, NULL, NULL, &Status);
  check(Status);
  memset(Locked, 1, Bytes);
  check(clEnqueueWriteBuffer(Queue, OnDevice, CL_TRUE, 0, Bytes, Locked, 0, NULL, NULL));

  double Millis[Transfers];
  for (int Run = -2; Run < Transfers; ++Run) {
    double Start = nowInMillis();
    check(Up ? clEnqueueWriteBuffer(Queue, OnDevice, CL_TRUE, 0, Bytes, Locked, 0, NULL, NULL)
             : clEnqueueReadBuffer(Queue, OnDevice, CL_TRUE, 0, Bytes, Locked, 0, NULL, NULL));
    Millis[Run < 0 ? 0 : Run] = nowInMillis() - Start;
  }
  report(Millis, Transfers);
}

int main(int Count, char **Words) {
  if (Count < 3 || Count != (strcmp(Words[2], "launch") == 0 ? 3 : 4))
    return 2;
  cl_int Status = CL_SUCCESS;
  cl_device_id Device = findDevice(Words[1]);
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, &Status);
  check(Status);
  cl_command_queue Queue = clCreateCommandQueue(Context, Device, 0, &Status);
  check(Status);
  if (Count == 3)
    timeLaunch(Context, Queue);
  else
    timeTransfer(Context, Queue, strcmp(Words[2], "up") == 0, strtoul(Words[3], NULL, 10));
  return 0;
}

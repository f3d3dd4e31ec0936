; RUN: jvm2spirv-opt -passes=constants-to-global %s | FileCheck %s --implicit-check-not='addrspace(2)'
; RUN: jvm2spirv-opt --ptx --emit=text %s | FileCheck %s --check-prefix=PTX

; CHECK: = internal addrspace(1) constant [2 x i32] [i32 1, i32 2]
; PTX: .global .align 4 .b8 table[8] = {1, 0, 0, 0, 2
@name.from.java = internal addrspace(2) constant [2 x i32] [i32 1, i32 2]

; CHECK: @kernel(ptr addrspace(1) noalias readonly %weights,
; CHECK: select i1 %first, ptr addrspace(1) %weights, ptr addrspace(1) @table
; PTX: .ptr .global .align 16 kernel_param_0
; PTX: ld.global.nc.u32
define spir_kernel void @kernel(ptr addrspace(2) noalias readonly %weights, ptr addrspace(1) %out, i32 %i) {
  %first = icmp eq i32 %i, 0
  %array = select i1 %first, ptr addrspace(2) %weights, ptr addrspace(2) @name.from.java
  %element = getelementptr i32, ptr addrspace(2) %array, i32 %i
  %value = load i32, ptr addrspace(2) %element
  store i32 %value, ptr addrspace(1) %out
  ret void
}

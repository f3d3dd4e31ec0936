; RUN: jvm2spirv-opt -passes=lower-float-atomics %s | FileCheck %s --check-prefixes=CHECK,SPIRV
; RUN: jvm2spirv-opt -passes=lower-float-atomics --ptx %s | FileCheck %s --check-prefixes=CHECK,PTX

; CHECK-LABEL: @add(
; SPIRV: fadd float
; SPIRV: cmpxchg ptr addrspace(1) %p, i32
; PTX-NEXT: atomicrmw fadd
define float @add(ptr addrspace(1) %p, float %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  ret float %old
}

; CHECK-LABEL: @max(
; CHECK: swap:
; CHECK: call double @llvm.maximum.f64(
; CHECK: cmpxchg ptr addrspace(3) %p, i64
; CHECK: br i1 %{{.*}}, label %swapped, label %swap
define double @max(ptr addrspace(3) %p, double %x) {
  %old = atomicrmw fmax ptr addrspace(3) %p, double %x monotonic
  ret double %old
}

; CHECK-LABEL: @move(
; CHECK: load atomic i32
; CHECK: atomicrmw xchg ptr addrspace(1) %p, i32
; CHECK: store atomic i32
define void @move(ptr addrspace(1) %p) {
  %x = load atomic float, ptr addrspace(1) %p monotonic, align 4
  %y = atomicrmw xchg ptr addrspace(1) %p, float %x monotonic
  store atomic float %y, ptr addrspace(1) %p monotonic, align 4
  ret void
}

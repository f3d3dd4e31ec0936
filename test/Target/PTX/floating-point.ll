; RUN: jvm2spirv-opt --ptx --emit=text %s | FileCheck %s
; RUN: not jvm2spirv-opt --ptx --emit=text --libdevice=%t.absent %s 2>&1 | FileCheck %s --check-prefix=ABSENT
; RUN: not jvm2spirv-opt --ptx --emit=text --libdevice=%s %s 2>&1 | FileCheck %s --check-prefix=ABSENT

; ABSENT: cannot read NVIDIA's math library

; CHECK-NOT: .extern
; CHECK-LABEL: .entry exact(
; CHECK: mul.rn.f32
; CHECK: add.rn.f32
; CHECK: div.rn.f32
; CHECK: sqrt.rn.f32
; CHECK: min.NaN.f32
define spir_kernel void @exact(float %a, float %b, ptr addrspace(1) %out) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %b
  %quotient = fdiv float %sum, %a
  %root = call float @llvm.sqrt.f32(float %quotient)
  %least = call float @llvm.minimum.f32(float %root, float %a)
  store float %least, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: .entry fast(
; CHECK: fma.rn.f32
; CHECK: div.approx.ftz.f32
; CHECK: rsqrt.approx.ftz.f32
; CHECK: sin.approx.f32
define spir_kernel void @fast(float %a, float %b, ptr addrspace(1) %out) {
  %product = fmul contract float %a, %b
  %sum = fadd contract float %product, %b
  %quotient = fdiv arcp afn float %sum, %a
  %root = call afn float @llvm.sqrt.f32(float %quotient)
  %inverse = fdiv arcp afn float 1.0, %root
  %sine = call afn float @j2s.math.sin.f32(float %inverse)
  store float %sine, ptr addrspace(1) %out
  ret void
}

; An exact remainder takes a loop, where NVPTX's is a division and a product.
; CHECK-LABEL: .entry remainder(
; CHECK: bra
define spir_kernel void @remainder(double %a, double %b, ptr addrspace(1) %out) {
  %rest = frem double %a, %b
  store double %rest, ptr addrspace(1) %out
  ret void
}

declare float @j2s.math.sin.f32(float) memory(none) nounwind speculatable willreturn

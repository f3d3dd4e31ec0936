; RUN: jvm2spirv-opt -passes=form-multiply-adds %s | FileCheck %s
; RUN: jvm2spirv-opt --emit=text %s | FileCheck %s --check-prefix=SPIRV

; SPIRV: OpExecutionMode {{.*}} ContractionOff
; SPIRV: OpExtInst %float {{.*}} mad
; SPIRV: OpFMul
; SPIRV: OpFAdd

; CHECK: [[MINUS:%.*]] = fneg contract float %a
; CHECK: call contract float @llvm.fmuladd.f32(float [[MINUS]], float %b, float %c)
; CHECK: %exact = fadd float
define spir_kernel void @kernel(float %a, float %b, float %c, ptr addrspace(1) %out) {
  %product = fmul contract float %a, %b
  %fused = fsub contract float %c, %product
  %square = fmul float %fused, %fused
  %exact = fadd float %square, %c
  store float %exact, ptr addrspace(1) %out
  ret void
}

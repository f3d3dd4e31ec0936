; RUN: not jvm2spirv-opt -passes=check-translatable %s 2>&1 | FileCheck %s

; CHECK: internal error: SPIR-V cannot have this global: table
@table = internal constant [2 x i32] [i32 1, i32 2]

define spir_kernel void @kernel(i64 %n, i1 %flag, float %x, ptr addrspace(1) %data) {
entry:
; CHECK-NEXT: this type: %wide = zext i64 %n to i65
  %wide = zext i64 %n to i65
; CHECK-NEXT: this use of a boolean: %number = sitofp
  %number = sitofp i1 %flag to float
; CHECK-NEXT: this call: %least = call float @llvm.minimum
  %least = call float @llvm.minimum.f32(float %x, float %x)
; CHECK-NEXT: this call: call void @llvm.trap
  call void @llvm.trap()
; CHECK-NEXT: this instruction: %frozen = freeze
  %frozen = freeze i64 %n
; CHECK-NEXT: this constant expression: %second = load
  %second = load i32, ptr getelementptr (i8, ptr @table, i64 4)
; CHECK-NEXT: this atomic: %old = atomicrmw fadd
  %old = atomicrmw fadd ptr addrspace(1) %data, float %x monotonic
  br i1 %flag, label %join, label %join
join:
; CHECK-NEXT: this repeated predecessor: %twice = phi
  %twice = phi i32 [ 0, %entry ], [ 0, %entry ]
; CHECK-NEXT: this instruction: unreachable
  unreachable
}

; RUN: jvm2spirv-opt --cpu -passes=guard-arithmetic %s | FileCheck %s
; RUN: jvm2spirv-opt -passes=guard-arithmetic %s | FileCheck %s --check-prefix=GPU

; GPU-NOT: {{llvm.fma|copysign}}

; CHECK-LABEL: @loop(
; CHECK: [[SIZE:%.*]] = call i32 @j2s.local.size(i32 0)
; CHECK: [[ZERO:%.*]] = lshr i32 [[SIZE]], 30
; CHECK: [[BITS:%.*]] = or i32 [[ZERO]], 1065353216
; CHECK: [[ONE:%.*]] = bitcast i32 [[BITS]] to float
; CHECK: or i64 %{{.*}}, -9223372036854775808
; CHECK: %before = fadd float %x, %x
; CHECK: call float @llvm.fma.f32(float %before, float [[ONE]], float %sum)
; CHECK: call double @llvm.fma.f64(double %product, double %y, double %
; CHECK: %loose = fadd reassoc float
; CHECK: %wide = fadd <4 x float>
define spir_kernel void @loop(float %x, double %y, <4 x float> %lanes) {
entry:
  %before = fadd float %x, %x
  br label %loop
loop:
  %sum = phi float [ 0.0, %entry ], [ %next, %loop ]
  %product = phi double [ 1.0, %entry ], [ %times, %loop ]
  %next = fadd float %sum, %before
  %times = fmul double %product, %y
  %loose = fadd reassoc float %sum, %x
  %wide = fadd <4 x float> %lanes, %lanes
  %more = fcmp olt float %next, %loose
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @remainder(
; CHECK: [[REST:%.*]] = frem float %x, 1.0
; CHECK: call float @llvm.copysign.f32(float [[REST]], float %x)
define float @remainder(float %x) {
  %rest = frem float %x, 1.0
  ret float %rest
}

declare void @j2s.barrier(i32)

; CHECK-LABEL: @acrossBarrier(
; CHECK-NOT: fneg
; CHECK: xor <4 x i32>
define <4 x float> @acrossBarrier(<4 x float> %x) {
  %negated = fneg <4 x float> %x
  call void @j2s.barrier(i32 1)
  ret <4 x float> %negated
}

; CHECK-LABEL: @noBarrier(
; CHECK-NEXT: fneg
define float @noBarrier(float %x) {
  %negated = fneg float %x
  ret float %negated
}

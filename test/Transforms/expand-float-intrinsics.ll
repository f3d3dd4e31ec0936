; RUN: jvm2spirv-opt -passes=expand-float-intrinsics %s | FileCheck %s
; RUN: jvm2spirv-opt -passes=expand-float-intrinsics --ptx %s | FileCheck %s --check-prefix=PTX

; CHECK-LABEL: @min(
; CHECK: fcmp ult float %a, %b
; CHECK: fcmp ord float %b, %b
; CHECK: or i32
; PTX: call float @llvm.minimum.f32
define float @min(float %a, float %b) {
  %result = call float @llvm.minimum.f32(float %a, float %b)
  ret float %result
}

; CHECK-LABEL: @clampBelow(
; CHECK-NEXT: [[KEEP:%.*]] = fcmp ugt double %a, 0.0
; CHECK-NEXT: select i1 [[KEEP]], double %a, double 0.0
; CHECK-NEXT: ret
define double @clampBelow(double %a) {
  %result = call double @llvm.maximum.f64(double %a, double 0.0)
  ret double %result
}

; CHECK-LABEL: @saturate(
; CHECK: [[SAFE:%.*]] = select i1 %{{.*}}, float %x, float 0.0
; CHECK: fptosi float [[SAFE]] to i32
; CHECK: select i1 %{{.*}}, i32 2147483647,
; CHECK: select i1 %{{.*}}, i32 -2147483648,
define i32 @saturate(float %x) {
  %result = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  ret i32 %result
}

; CHECK-LABEL: @isNegativeZero(
; CHECK: [[PLACE:%.*]] = sub i32 %{{.*}}, -2147483648
; CHECK-NEXT: [[TEST:%.*]] = icmp ult i32 [[PLACE]], 1
; CHECK-NEXT: or i1 [[TEST]], false
define i1 @isNegativeZero(float %x) {
  %result = call i1 @llvm.is.fpclass.f32(float %x, i32 32)
  ret i1 %result
}

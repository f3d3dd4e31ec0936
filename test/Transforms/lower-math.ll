; RUN: jvm2spirv-opt -passes=lower-math %s | FileCheck %s

; CHECK-LABEL: @square(
; CHECK-NEXT: fmul double %x, %x
define double @square(double %x) {
  %power = call double @j2s.math.pow.f64(double %x, double 2.0)
  ret double %power
}

; CHECK-LABEL: @power(
; CHECK: [[POWER:%.*]] = call double @j2s.math.pow.f64(double %x, double %y)
; CHECK: call double @llvm.rint.f64(double [[POWER]])
; CHECK: select i1 %{{.*}}, double 0x7FF8000000000000, double
define double @power(double %x, double %y) {
  %power = call double @j2s.math.pow.f64(double %x, double %y)
  ret double %power
}

; CHECK-LABEL: @digits(
; CHECK: [[ROUGH:%.*]] = call double @j2s.math.log10.f64(double %x)
; CHECK: [[WHOLE:%.*]] = call double @llvm.rint.f64(double [[ROUGH]])
; CHECK: [[IS_POWER:%.*]] = fcmp oeq double %x,
; CHECK: select i1 [[IS_POWER]], double [[WHOLE]], double [[ROUGH]]
define double @digits(double %x) {
  %logarithm = call double @j2s.math.log10.f64(double %x)
  ret double %logarithm
}

; CHECK-LABEL: @narrow(
; CHECK: call afn float @j2s.math.exp.f32(float %x)
; CHECK: call double @j2s.math.exp.f64(double %wide)
define float @narrow(float %x) {
  %wide = fpext float %x to double
  %fast = call afn double @j2s.math.exp.f64(double %wide)
  %a = fptrunc double %fast to float
  %exact = call double @j2s.math.exp.f64(double %wide)
  %b = fptrunc double %exact to float
  %sum = fadd float %a, %b
  ret float %sum
}

declare double @j2s.math.exp.f64(double) memory(none) nounwind speculatable willreturn
declare double @j2s.math.pow.f64(double, double) memory(none) nounwind speculatable willreturn
declare double @j2s.math.log10.f64(double) memory(none) nounwind speculatable willreturn

; RUN: jvm2spirv-opt -passes=legalise-booleans %s | FileCheck %s

; CHECK-LABEL: @convert(
; CHECK-NEXT: select i1 %flag, float -1.000000e+00, float 0.0
define float @convert(i1 %flag) {
  %number = sitofp i1 %flag to float
  ret float %number
}

; CHECK-LABEL: @arithmetic(
; CHECK-NEXT: xor i1 %a, %b
; CHECK-NEXT: and i1
; CHECK: icmp slt i8
define i1 @arithmetic(i1 %a, i1 %b) {
  %sum = add i1 %a, %b
  %product = mul i1 %sum, %b
  %less = icmp slt i1 %product, %a
  ret i1 %less
}

; CHECK-LABEL: @memory(
; CHECK-NEXT: alloca i8
; CHECK: store i8
; CHECK: load i8
define i1 @memory(i1 %flag) {
  %slot = alloca i1
  store i1 %flag, ptr %slot
  %loaded = load i1, ptr %slot
  ret i1 %loaded
}

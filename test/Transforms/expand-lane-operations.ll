; RUN: jvm2spirv-opt -passes=expand-lane-operations %s | FileCheck %s --implicit-check-not='bitcast <{{.*}} x i1>'

; CHECK-LABEL: @any(
; CHECK-COUNT-2: extractelement
; CHECK-NEXT: or i1
define i1 @any(<2 x i1> %mask) {
  %result = call i1 @llvm.vector.reduce.or.v2i1(<2 x i1> %mask)
  ret i1 %result
}

; CHECK-LABEL: @pack(
; CHECK: select i1 %{{.*}}, i32 128, i32 0
define i8 @pack(<8 x i1> %mask) {
  %bits = bitcast <8 x i1> %mask to i8
  ret i8 %bits
}

; CHECK-LABEL: @all(
; CHECK: sext <16 x i1> %mask to <16 x i8>
; CHECK: %[[BOTH:.*]] = and i64
; CHECK-NEXT: icmp eq i64 %[[BOTH]], -1
define i1 @all(<16 x i1> %mask) {
  %bits = bitcast <16 x i1> %mask to i16
  %result = icmp eq i16 %bits, -1
  ret i1 %result
}

; CHECK-LABEL: @choose(
; CHECK: select <4 x i1>
define <4 x float> @choose(i1 %first, <4 x float> %a, <4 x float> %b) {
  %result = select i1 %first, <4 x float> %a, <4 x float> %b
  ret <4 x float> %result
}

; RUN: jvm2spirv-opt -passes=expand-integer-intrinsics,dce %s | FileCheck %s --implicit-check-not='{{ call }}' --implicit-check-not=div --implicit-check-not=insertvalue

; CHECK-LABEL: @unsignedProduct(
; CHECK: mul i64
; CHECK: icmp ne i64
define i1 @unsignedProduct(i32 %a, i32 %b) {
  %pair = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %a, i32 %b)
  %overflow = extractvalue { i32, i1 } %pair, 1
  ret i1 %overflow
}

; CHECK-LABEL: @signedProduct(
; CHECK-COUNT-5: mul i64
define i1 @signedProduct(i64 %a, i64 %b) {
  %pair = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
  %overflow = extractvalue { i64, i1 } %pair, 1
  ret i1 %overflow
}

; CHECK-LABEL: @signedDifference(
; CHECK: icmp sgt i32 %{{.*}}, %a
; CHECK: icmp slt i32 %b, 0
define i1 @signedDifference(i32 %a, i32 %b) {
  %pair = call { i32, i1 } @llvm.ssub.with.overflow.i32(i32 %a, i32 %b)
  %overflow = extractvalue { i32, i1 } %pair, 1
  ret i1 %overflow
}

; CHECK-LABEL: @compare(
; CHECK: icmp sgt i64 %a, %b
; CHECK: icmp slt i64 %a, %b
; CHECK: icmp ugt i64 %a, %b
; CHECK: icmp ult i64 %a, %b
define i32 @compare(i64 %a, i64 %b) {
  %signed = call i32 @llvm.scmp.i32.i64(i64 %a, i64 %b)
  %unsigned = call i32 @llvm.ucmp.i32.i64(i64 %a, i64 %b)
  %sum = add i32 %signed, %unsigned
  ret i32 %sum
}

; CHECK-LABEL: @shuffleBits(
; CHECK: call i32 @llvm.ctlz.i32(
define i16 @shuffleBits(i16 %a) {
  %b = call i16 @llvm.bswap.i16(i16 %a)
  %c = call i16 @llvm.bitreverse.i16(i16 %b)
  %d = call i16 @llvm.fshl.i16(i16 %c, i16 %b, i16 %a)
  %e = call i16 @llvm.abs.i16(i16 %d, i1 false)
  %f = call i16 @llvm.sadd.sat.i16(i16 %e, i16 %a)
  %g = call i16 @llvm.ctlz.i16(i16 %f, i1 false)
  ret i16 %g
}

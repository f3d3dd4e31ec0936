; RUN: jvm2spirv-opt -passes=add-launch-arguments,lower-prints %s | FileCheck %s

; CHECK: [[START:%.*]] = atomicrmw add ptr addrspace(1) %output, i32 3 monotonic
; CHECK: icmp ult i32 [[START]], %capacity
; CHECK: store i64 7, ptr addrspace(1)
; CHECK: [[END:%.*]] = add i32 [[START]], 3
; CHECK: icmp ule i32 [[END]], %capacity
; CHECK: sext i32 %n to i64
; CHECK: bitcast float %x to i32
define spir_kernel void @kernel(i32 %n, float %x) {
  call void (i32, ...) @j2s.print(i32 7, i32 %n, float %x)
  ret void
}

declare void @j2s.print(i32, ...)

; RUN: jvm2spirv-opt -passes=legalise-memory %s | FileCheck %s --implicit-check-not='{{ call }}' --implicit-check-not='[0 x'

; CHECK: @empty = internal addrspace(2) constant i8 0
@empty = internal addrspace(2) constant [0 x i32] zeroinitializer

; CHECK: %none = alloca i8
; CHECK: %counted = alloca [16 x i32]
; CHECK: store i8 0
define void @kernel(i64 %size) {
  %none = alloca [0 x i32]
  %counted = alloca i32, i32 16
  %element = getelementptr [0 x i32], ptr %none, i64 0, i64 %size
  call void @llvm.memset.p0.i64(ptr %counted, i8 0, i64 %size, i1 false)
  call void @llvm.memcpy.p0.p2.i64(ptr %none, ptr addrspace(2) @empty, i64 0, i1 false)
  ret void
}

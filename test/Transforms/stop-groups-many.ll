; RUN: jvm2spirv-opt --cpu -passes=add-launch-arguments,stop-groups %s | FileCheck %s
; RUN: jvm2spirv-opt -passes=add-launch-arguments,stop-groups %s | FileCheck %s --check-prefix=GPU

declare void @j2s.barrier(i32) convergent

; CHECK: call void @j2s.barrier(i32 3)
; CHECK-NOT: call void @j2s.barrier
; GPU-COUNT-25: call void @j2s.barrier(i32 1)
define spir_kernel void @kernel() {
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 1)
  ret void
}

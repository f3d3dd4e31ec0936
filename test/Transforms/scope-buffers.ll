; RUN: jvm2spirv-opt -passes=scope-buffers,gvn %s | FileCheck %s

; A store to another buffer does not hide a value, and a barrier does.
; CHECK: %late = load i32, ptr addrspace(3) %a
; CHECK: %sum = add i32 1, %late
define i32 @kernel(ptr addrspace(3) %a, ptr addrspace(3) %b) {
  store i32 1, ptr addrspace(3) %a
  store i32 2, ptr addrspace(3) %b
  %early = load i32, ptr addrspace(3) %a
  call void @j2s.barrier(i32 1)
  %late = load i32, ptr addrspace(3) %a
  %sum = add i32 %early, %late
  ret i32 %sum
}

declare void @j2s.barrier(i32) convergent nounwind

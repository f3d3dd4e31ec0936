; RUN: jvm2spirv-opt -O3 %s | FileCheck %s
; RUN: jvm2spirv-opt -O0 --emit=binary %s -o %t.spv
; RUN: jvm2spirv-opt -O1 --emit=binary %s -o %t.spv
; RUN: jvm2spirv-opt -O2 --emit=binary %s -o %t.spv
; RUN: jvm2spirv-opt -O3 --emit=binary %s -o %t.spv

; No jump is threaded past the barrier, no switch becomes a table, and the store
; before a check is not lost to the one after it.
; CHECK-NOT: constant [
; CHECK-LABEL: @kernel(
; CHECK: call void @j2s.barrier(i32 2)
; CHECK-NOT: call void @j2s.barrier(i32 2)
; CHECK: store i32 11,
; CHECK-NOT: call void @j2s.barrier(i32 2)
define spir_kernel void @kernel(
    ptr addrspace(1) "j2s.argument"="{\22name\22:\22out\22,\22kind\22:\22array\22,\22type\22:\22int\22,\22addressSpace\22:\22global\22}" %out,
    i32 "j2s.argument"="{\22name\22:\22n\22,\22kind\22:\22scalar\22,\22type\22:\22int\22,\22addressSpace\22:\22private\22}" %n) "j2s.observes-group" {
entry:
  %id = call i32 @j2s.local.id(i32 0)
  switch i32 %id, label %meet [ i32 0, label %zero
                                i32 1, label %one
                                i32 2, label %two ]
zero:
  br label %meet
one:
  br label %meet
two:
  br label %meet
meet:
  %value = phi i32 [ 0, %entry ], [ 17, %zero ], [ 5, %one ], [ 92, %two ]
  call void @j2s.barrier(i32 2)
  %any = icmp ne i32 %value, 0
  br i1 %any, label %write, label %done
write:
  store i32 11, ptr addrspace(1) %out
  %holds = icmp ult i32 %value, %n
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 0)
  store i32 %value, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

declare void @j2s.barrier(i32) convergent nounwind
declare void @j2s.check(i1, i32, ...) memory(inaccessiblemem: readwrite)
declare i32 @j2s.local.id(i32) memory(none) nounwind speculatable willreturn

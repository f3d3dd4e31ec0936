; RUN: jvm2spirv-opt -passes=add-launch-arguments,lower-checks,stop-groups,poll-failure --ptx %s | FileCheck %s --implicit-check-not=signals

; CHECK-LABEL: @countedLoop(
; CHECK-NOT: load volatile
define spir_kernel void @countedLoop(ptr addrspace(3) %shared, ptr addrspace(1) readonly %counts) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = load i32, ptr addrspace(3) %shared
  %holds = icmp ne i32 %value, 0
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 0)
  call void @j2s.barrier(i32 1)
  %next = add i32 %i, 1
  %n = load i32, ptr addrspace(1) %counts
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @waitsForOthers(
; CHECK: call void @j2s.barrier
; CHECK-NEXT: load volatile i32, ptr addrspace(1) %status
; CHECK: br i1 %{{.*}}, label %stop,
define spir_kernel void @waitsForOthers(ptr addrspace(3) %shared, i1 %holds) {
entry:
  br label %loop
loop:
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 0)
  call void @j2s.barrier(i32 1)
  %value = load i32, ptr addrspace(3) %shared
  %more = icmp eq i32 %value, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare void @j2s.barrier(i32) convergent nounwind
declare void @j2s.check(i1, i32, ...) memory(inaccessiblemem: readwrite)

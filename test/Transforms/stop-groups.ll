; RUN: jvm2spirv-opt -passes=add-launch-arguments,lower-checks,stop-groups,simplifycfg --remarks %s 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; A failure after the last barrier is a plain return.
; CHECK-LABEL: @failsLast(
; CHECK-NOT: signals
; CHECK: }
define spir_kernel void @failsLast(i1 %holds) {
  call void @j2s.barrier(i32 1)
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 0)
  ret void
}

; CHECK-LABEL: @failsFirst(
; CHECK: store volatile i32 0, ptr addrspace(3) @failsFirst.signals
; CHECK: call void @j2s.barrier(i32 1)
; CHECK: br i1 %holds, label %[[BARRIER:[a-z0-9]+]],
; CHECK: [[BARRIER]]:
; CHECK-NEXT: call void @j2s.barrier(i32 3)
; CHECK-NEXT: [[SENT:%.*]] = load volatile i32, ptr addrspace(3) @failsFirst.signals
; CHECK-NEXT: %stopped = icmp eq i32 [[SENT]], 1
; CHECK: br i1 %stopped,
; CHECK: store volatile i32 1, ptr addrspace(3) @failsFirst.signals
; CHECK-NEXT: br label %[[BARRIER]]
define spir_kernel void @failsFirst(i1 %holds, ptr addrspace(1) %out) {
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 0)
  call void @j2s.barrier(i32 2)
  store i32 1, ptr addrspace(1) %out
  ret void
}

; Which meeting comes after the check is not known, so one is added.
; CHECK-LABEL: @failsBeforeChoice(
; CHECK-COUNT-2: call void @j2s.barrier(i32 1)
; CHECK: %stopped =
; CHECK: %wait
; CHECK: call void @j2s.barrier(i32 2)
; CHECK-NOT: %stopped
; CHECK: }
define spir_kernel void @failsBeforeChoice(i1 %holds, i1 %wait) {
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 0)
  br i1 %wait, label %then, label %done
then:
  call void @j2s.barrier(i32 2)
  br label %done
done:
  ret void
}

; A throw is no way round a barrier, and the epoch changes on each turn.
; CHECK-LABEL: @throwsInLoop(
; CHECK: %epoch.0 = phi i32
; CHECK-NOT: dispatch
; CHECK: store volatile i32 %epoch.0, ptr addrspace(3) @throwsInLoop.signals
define spir_kernel void @throwsInLoop(i32 %n) {
entry:
  %id = call i32 @j2s.local.id(i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %bad = icmp eq i32 %i, %id
  br i1 %bad, label %throw, label %latch
throw:
  call void (i1, i32, ...) @j2s.check(i1 false, i32 0)
  ret void
latch:
  call void @j2s.barrier(i32 1)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; REMARK: remark: barriers are slower, because this branch around one may differ within a group
; CHECK-LABEL: @mayPart(
; CHECK: call void @j2s.barrier(i32 1)
; CHECK: dispatch:
; CHECK-NOT: @j2s.barrier
; CHECK: meet:
; CHECK: call void @j2s.barrier(i32 3)
; CHECK-NOT: call void @j2s.barrier
; CHECK: label %dispatch
define spir_kernel void @mayPart(i32 %n) {
  %id = call i32 @j2s.global.id(i32 0)
  %inside = icmp slt i32 %id, %n
  br i1 %inside, label %then, label %done
then:
  call void @j2s.barrier(i32 1)
  call void @j2s.barrier(i32 2)
  br label %done
done:
  ret void
}

declare void @j2s.barrier(i32) convergent nounwind
declare void @j2s.check(i1, i32, ...) memory(inaccessiblemem: readwrite)
declare i32 @j2s.global.id(i32) memory(none) nounwind speculatable willreturn
declare i32 @j2s.local.id(i32) memory(none) nounwind speculatable willreturn

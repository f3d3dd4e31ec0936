; RUN: jvm2spirv-opt -passes=add-launch-arguments,lower-checks %s | FileCheck %s

; CHECK: br i1 %inside, label %[[CHECKED:.*]], label %[[INDEX:.*]], !prof
; CHECK: [[CHECKED]]:
; CHECK-NEXT: br label %[[THROW:.*]]
; CHECK: claim:
; CHECK-NEXT: %site = phi i32 [ 6, %[[THROW]] ], [ 5, %[[INDEX]] ]
; CHECK-NEXT: %word = phi i64 [ 0, %[[THROW]] ], [ %{{.*}}, %[[INDEX]] ]
; CHECK: cmpxchg ptr addrspace(1) %status, i32 0, i32 %site
; CHECK: br i1 %first, label %record, label %leave
; CHECK-COUNT-3: call i32 @j2s.global.id
; CHECK: [[SLOT:%.*]] = getelementptr inbounds i64, ptr addrspace(1) %status, i64 2
; CHECK-NEXT: store i64 %word, ptr addrspace(1) [[SLOT]]
; CHECK: ret void, !j2s.failed
define spir_kernel void @kernel(i32 %index, i32 %length) {
  %inside = icmp ult i32 %index, %length
  call void (i1, i32, ...) @j2s.check(i1 %inside, i32 4, i32 %index, i32 %length)
  call void (i1, i32, ...) @j2s.check(i1 false, i32 5)
  ret void
}

declare void @j2s.check(i1, i32, ...) memory(inaccessiblemem: readwrite)

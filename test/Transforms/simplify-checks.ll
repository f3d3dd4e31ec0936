; RUN: jvm2spirv-opt -passes=simplify-checks %s | FileCheck %s --implicit-check-not='call {{.*}}@j2s.check'

; CHECK-LABEL: @repeated(
; CHECK: call {{.*}}@j2s.check(i1 %holds, i32 1)
define void @repeated(i1 %holds) {
  call void (i1, i32, ...) @j2s.check(i1 true, i32 0)
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 1)
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 2)
  ret void
}

; CHECK-LABEL: @repeatedOnOnePath(
; CHECK: call {{.*}}@j2s.check(i1 %holds, i32 0)
; CHECK: call {{.*}}@j2s.check(i1 %holds, i32 1)
define void @repeatedOnOnePath(i1 %holds, i1 %taken) {
  br i1 %taken, label %then, label %join
then:
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 0)
  br label %join
join:
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 1)
  ret void
}

; The loop implies a[i], and not a[i + 1].
; CHECK-LABEL: @loop(
; CHECK: call {{.*}}@j2s.check(i1 %nextInside, i32 1)
define void @loop(i32 %length) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %length
  br i1 %more, label %body, label %done
body:
  %inside = icmp ult i32 %i, %length
  call void (i1, i32, ...) @j2s.check(i1 %inside, i32 0)
  %next = add nsw i32 %i, 1
  %nextInside = icmp ult i32 %next, %length
  call void (i1, i32, ...) @j2s.check(i1 %nextInside, i32 1)
  br label %header
done:
  ret void
}

; CHECK-LABEL: @fails(
; CHECK: call {{.*}}@j2s.check(i1 false, i32 0)
; CHECK-NEXT: ret void
define void @fails(ptr addrspace(1) %out) {
  call void (i1, i32, ...) @j2s.check(i1 false, i32 0)
  store i32 1, ptr addrspace(1) %out
  ret void
}

declare void @j2s.check(i1, i32, ...) memory(inaccessiblemem: readwrite)

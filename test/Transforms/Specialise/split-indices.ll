; RUN: jvm2spirv-opt -passes=split-indices %s | FileCheck %s

; CHECK-LABEL: @walks(
; CHECK: %[[START:.*]] = sext i32 %start to i64
; CHECK: %[[ROW:.*]] = getelementptr float, ptr %a, i64 %[[START]]
; CHECK: %[[K:.*]] = sext i32 %k to i64
; CHECK: getelementptr float, ptr %[[ROW]], i64 %[[K]]
; CHECK: br i1 %more, label %loop, label %done, !llvm.loop
define void @walks(ptr %a, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add nsw i32 %start, %k
  %wide = sext i32 %index to i64
  %address = getelementptr float, ptr %a, i64 %wide
  store float 0.0, ptr %address
  %next = add i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @mayWrap(
; CHECK: store float 0.000000e+00, ptr %address
; CHECK: br i1 %more, label %loop, label %done{{$}}
define void @mayWrap(ptr %a, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add i32 %start, %k
  %wide = sext i32 %index to i64
  %address = getelementptr float, ptr %a, i64 %wide
  store float 0.0, ptr %address
  %next = add i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

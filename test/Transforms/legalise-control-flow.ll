; RUN: jvm2spirv-opt -passes=legalise-control-flow %s | FileCheck %s --implicit-check-not=unreachable

; CHECK-LABEL: @sharedTarget(
; CHECK: phi i32 [ 0, %other ], [ 7, %cases ]
define i32 @sharedTarget(i32 %key) {
entry:
  switch i32 %key, label %other [ i32 1, label %join
                                  i32 2, label %join ]
other:
  br label %join
join:
  %result = phi i32 [ 7, %entry ], [ 7, %entry ], [ 0, %other ]
  ret i32 %result
}

; CHECK-LABEL: @noDefault(
; CHECK-NEXT: switch i32 %key, label %one [
define void @noDefault(i32 %key, ptr %out) {
  switch i32 %key, label %never [ i32 1, label %one
                                  i32 2, label %two
                                  i32 3, label %three ]
never:
  unreachable
one:
  ret void
two:
  store i32 2, ptr %out
  ret void
three:
  store i32 3, ptr %out
  unreachable
}

; The one header also comes before the blocks that it dominates.
; CHECK-LABEL: @twoEntries(
; CHECK: irr.guard:
; CHECK-DAG: left:
; CHECK-DAG: right:
define void @twoEntries(i1 %start, i1 %more) {
  br i1 %start, label %left, label %right
left:
  br i1 %more, label %right, label %done
right:
  br label %left
done:
  ret void
}

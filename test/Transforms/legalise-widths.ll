; RUN: jvm2spirv-opt -passes=legalise-widths %s | FileCheck %s --implicit-check-not='{{i2|i33}} '

; CHECK-LABEL: @narrowSwitch(
; CHECK: [[LOW:%.*]] = and i32 %{{.*}}, 3
; CHECK: switch i32 [[LOW]], label %other [
; CHECK-NEXT: i32 3, label %last
define i32 @narrowSwitch(i32 %i) {
  %low = trunc i32 %i to i2
  switch i2 %low, label %other [ i2 -1, label %last ]
last:
  ret i32 1
other:
  ret i32 0
}

; CHECK-LABEL: @wideLoop(
; CHECK: phi i64 [ 8589934591, %entry ]
; CHECK: ashr i64 %{{.*}}, 31
; CHECK: icmp slt i64
define i32 @wideLoop(i32 %n) {
entry:
  %wide = zext i32 %n to i33
  br label %loop
loop:
  %value = phi i33 [ -1, %entry ], [ %next, %loop ]
  %next = add nsw i33 %value, %wide
  %more = icmp slt i33 %next, 7
  br i1 %more, label %loop, label %done
done:
  %result = trunc i33 %next to i32
  ret i32 %result
}

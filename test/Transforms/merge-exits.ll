; RUN: jvm2spirv-opt -passes=merge-exits %s | FileCheck %s

; CHECK-LABEL: @arithmetic(
; CHECK-NOT: br i1
; CHECK: %[[SMALL:.*]] = xor i1 %large, true
; CHECK-NEXT: %[[BOTH:.*]] = select i1 %more, i1 %[[SMALL]], i1 false
; CHECK-NEXT: br i1 %[[BOTH]], label %body, label %done
define i32 @arithmetic(i32 %n, float %start) {
entry:
  br label %header
header:
  %k = phi i32 [ 0, %entry ], [ %next, %body ]
  %x = phi float [ %start, %entry ], [ %square, %body ]
  %more = icmp slt i32 %k, %n
  br i1 %more, label %second, label %done
second:
  %square = fmul float %x, %x
  %large = fcmp ogt float %square, 4.0
  br i1 %large, label %done, label %body
body:
  %next = add i32 %k, 1
  br label %header
done:
  ret i32 %k
}

; The first test guards the load.
; CHECK-LABEL: @loads(
; CHECK: br i1 %more, label %second, label %done
define i32 @loads(i32 %n, ptr %a) {
entry:
  br label %header
header:
  %k = phi i32 [ 0, %entry ], [ %next, %second ]
  %more = icmp slt i32 %k, %n
  br i1 %more, label %second, label %done
second:
  %address = getelementptr i8, ptr %a, i32 %k
  %value = load i8, ptr %address
  %zero = icmp eq i8 %value, 0
  %next = add i32 %k, 1
  br i1 %zero, label %done, label %header
done:
  ret i32 %k
}

; CHECK-LABEL: @tellsTheExitsApart(
; CHECK: br i1 %more, label %second, label %done
define i32 @tellsTheExitsApart(i32 %n, i32 %wanted) {
entry:
  br label %header
header:
  %k = phi i32 [ 0, %entry ], [ %next, %second ]
  %more = icmp slt i32 %k, %n
  br i1 %more, label %second, label %done
second:
  %found = icmp eq i32 %k, %wanted
  %next = add i32 %k, 1
  br i1 %found, label %done, label %header
done:
  %result = phi i32 [ -1, %header ], [ %k, %second ]
  ret i32 %result
}

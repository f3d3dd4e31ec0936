; RUN: jvm2spirv-opt --cpu -passes=avoid-vectoriser %s | FileCheck %s
; RUN: jvm2spirv-opt -passes=avoid-vectoriser %s | FileCheck %s --check-prefix=GPU

; GPU-NOT: vec_type_hint

; CHECK: @fibonacci(i32 %n) !vec_type_hint
define spir_kernel void @fibonacci(i32 %n) {
entry:
  br label %loop
loop:
  %a = phi i32 [ 0, %entry ], [ %b, %loop ]
  %b = phi i32 [ 1, %entry ], [ %sum, %loop ]
  %sum = add i32 %a, %b
  %more = icmp slt i32 %a, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: @straight(i1 %odd) {
define spir_kernel void @straight(i1 %odd) {
entry:
  br i1 %odd, label %side, label %done
side:
  br label %done
done:
  ret void
}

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

; CHECK: @swap(i32 %n) {
define spir_kernel void @swap(i32 %n) {
entry:
  br label %loop
loop:
  %a = phi i32 [ 0, %entry ], [ %b, %loop ]
  %b = phi i32 [ 1, %entry ], [ %a, %loop ]
  %more = icmp slt i32 %a, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: @breaks(i1 %early, i1 %late) !vec_type_hint
define spir_kernel void @breaks(i1 %early, i1 %late) {
entry:
  br label %loop
loop:
  br i1 %early, label %done, label %latch
latch:
  br i1 %late, label %done, label %loop
done:
  ret void
}

; CHECK: @checks(i1 %bad, i1 %late, ptr addrspace(1) %status) {
define spir_kernel void @checks(i1 %bad, i1 %late, ptr addrspace(1) %status) {
entry:
  br label %loop
loop:
  br i1 %bad, label %failed, label %latch
latch:
  br i1 %late, label %done, label %loop
failed:
  %claim = cmpxchg ptr addrspace(1) %status, i32 0, i32 1 monotonic monotonic
  br label %done
done:
  ret void
}

; RUN: jvm2spirv-opt -passes=remove-poison %s | FileCheck %s

; CHECK: %sum = add i32 %a, 1
; CHECK: [[COUNT:%.*]] = urem i32 %count, 32
; CHECK: %shifted = shl i32 %sum, [[COUNT]]
; CHECK: %kept = add nsw i32 %shifted, 1
; CHECK: select i1 %flag, i32 %kept, i32 0
define i32 @frozen(i32 %a, i32 %count, i1 %flag) {
  %sum = add nsw i32 %a, 1
  %shifted = shl i32 %sum, %count
  %frozen = freeze i32 %shifted
  %kept = add nsw i32 %frozen, 1
  %result = select i1 %flag, i32 %kept, i32 poison
  ret i32 %result
}

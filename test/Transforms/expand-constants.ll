; RUN: jvm2spirv-opt -passes=expand-constants %s | FileCheck %s

@table = internal addrspace(2) constant [2 x i32] [i32 1, i32 2]

; CHECK: [[SECOND:%.*]] = getelementptr i8, ptr addrspace(2) @table, i64 4
; CHECK-NEXT: load i32, ptr addrspace(2) [[SECOND]]
define i32 @second() {
  %value = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @table, i64 4)
  ret i32 %value
}

; RUN: jvm2spirv-opt -passes=add-launch-arguments,lower-ids %s | FileCheck %s

; CHECK-LABEL: @roundedUp(
; CHECK-NEXT: alloca
; CHECK: %start = mul nuw nsw i32 %groupOffset0,
; CHECK: %id = add nuw i32 %{{.*}}, %start
; CHECK: %inside = icmp ult i32 %id, %globalSize0
; CHECK-NEXT: br i1 %inside, label %body, label %outside
; CHECK: store i32 %id, ptr %private
; CHECK: store i32 %globalSize0, ptr %private
define spir_kernel void @roundedUp() {
  %id0 = call i32 @j2s.global.id(i32 0)
  %private = alloca i32
  store i32 %id0, ptr %private
  %size = call i32 @j2s.global.size(i32 0)
  store i32 %size, ptr %private
  ret void
}

; CHECK-LABEL: @coarsened(
; CHECK: [[FIRST:%.*]] = mul nuw i32 %id, 8
; CHECK: icmp ult i32 [[FIRST]], %globalSize0
define spir_kernel void @coarsened() "j2s.entry"="{\22name\22:\22coarsened\22,\22coarsening\22:[8,1,1]}" {
  ret void
}

; CHECK-LABEL: @observesGroup(
; CHECK-NOT: br
; CHECK: %group = add nuw nsw i32 %{{.*}}, %groupOffset0
; CHECK: %groups = udiv i32 %globalSize0,
; CHECK-NOT: br
; CHECK: ret void
define spir_kernel void @observesGroup() "j2s.observes-group" {
  %id0 = call i32 @j2s.group.id(i32 0)
  %count = call i32 @j2s.group.count(i32 0)
  ret void
}

declare i32 @j2s.global.id(i32) memory(none) nounwind speculatable willreturn
declare i32 @j2s.global.size(i32) memory(none) nounwind speculatable willreturn
declare i32 @j2s.group.count(i32) memory(none) nounwind speculatable willreturn
declare i32 @j2s.group.id(i32) memory(none) nounwind speculatable willreturn

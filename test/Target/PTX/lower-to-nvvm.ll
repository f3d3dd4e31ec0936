; RUN: jvm2spirv-opt --ptx --emit=text %s | FileCheck %s
; RUN: jvm2spirv-opt --ptx --emit=text --compute-capability=75 %s | FileCheck %s --check-prefix=OLD
; RUN: jvm2spirv-opt --ptx --emit=text --compute-capability=120 %s | FileCheck %s

; CHECK: .version 8.0
; CHECK: .target sm_90
; OLD: .target sm_70

; CHECK-LABEL: .entry group(
; CHECK: .ptr .shared .align 16 group_param_0
; CHECK-DAG: %ctaid.y
; CHECK-DAG: %ntid.y
; CHECK-DAG: %tid.y
; CHECK: st.shared.u32
; CHECK: bar.sync
; CHECK: shfl.sync.idx.b32
; CHECK: vote.sync.ballot.b32
define spir_kernel void @group(ptr addrspace(3) %shared) convergent {
  %id = call i32 @j2s.global.id(i32 1)
  store i32 %id, ptr addrspace(3) %shared
  call void @j2s.barrier(i32 1)
  %lane = call i32 @j2s.subgroup.lane()
  %other = call i32 @j2s.subgroup.shuffle(i32 %id, i32 %lane)
  %size = call i32 @j2s.subgroup.size()
  %small = icmp ult i32 %other, %size
  %votes = call i64 @j2s.subgroup.ballot(i1 %small)
  store i64 %votes, ptr addrspace(3) %shared
  ret void
}

; CHECK-LABEL: .entry atomics(
; CHECK-NOT: membar
; CHECK: atom.global.add.f32
; CHECK: atom.global.max.s64
; CHECK: membar.gl
; CHECK: st.volatile.global.u64
; CHECK: ld.volatile.global.u32
; CHECK: membar.gl
define spir_kernel void @atomics(ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %n) {
  %sum = atomicrmw fadd ptr addrspace(1) %a, float 1.0 monotonic
  %most = atomicrmw max ptr addrspace(1) %b, i64 %n monotonic
  store atomic i64 %most, ptr addrspace(1) %a release, align 8
  %flag = load atomic i32, ptr addrspace(1) %b acquire, align 4
  ret void
}

declare void @j2s.barrier(i32) convergent nounwind
declare i32 @j2s.global.id(i32) memory(none) nounwind speculatable willreturn
declare i64 @j2s.subgroup.ballot(i1) convergent
declare i32 @j2s.subgroup.lane()
declare i32 @j2s.subgroup.shuffle(i32, i32) convergent
declare i32 @j2s.subgroup.size()

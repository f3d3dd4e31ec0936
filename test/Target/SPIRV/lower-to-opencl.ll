; RUN: jvm2spirv-opt -passes=lower-to-opencl %s | FileCheck %s
; RUN: jvm2spirv-opt --emit=text --sub-groups %s | FileCheck %s --check-prefixes=SPIRV,GPU
; RUN: jvm2spirv-opt --emit=text --sub-groups --cpu %s | FileCheck %s --check-prefixes=SPIRV,CPU

; CHECK: call spir_func i64 @_Z13get_global_idj(i32 1)
; CHECK: call spir_func void @_Z7barrierj(i32 1)
; CHECK: call spir_func <4 x float> @_Z5atan2Dv4_fS_(
; CHECK: declare spir_func void @_Z7barrierj(i32) #[[BARRIER:[0-9]+]]
; CHECK: attributes #[[BARRIER]] = { convergent

; SPIRV: BuiltIn GlobalInvocationId
; SPIRV: OpControlBarrier
; SPIRV: OpExtInst %v4float {{.*}} atan2
; GPU: OpExtInst %float {{.*}} native_sin
; CPU: OpExtInst %float {{.*}} sin
; SPIRV: OpExtInst %float {{.*}} ldexp
; SPIRV: OpFRem
; SPIRV: OpGroupNonUniformShuffle
; SPIRV: OpGroupNonUniformBallot
; SPIRV: OpAtomicIAdd %ulong
define spir_kernel void @kernel(ptr addrspace(1) %data, float %x) {
  %id = call i32 @j2s.global.id(i32 1)
  call void @j2s.barrier(i32 1)
  %lanes = load <4 x float>, ptr addrspace(1) %data
  %angles = call <4 x float> @j2s.math.atan2.v4f32(<4 x float> %lanes, <4 x float> %lanes)
  store <4 x float> %angles, ptr addrspace(1) %data
  %sine = call afn float @j2s.math.sin.f32(float %x)
  %scaled = call float @llvm.ldexp.f32.i32(float %sine, i32 %id)
  %rest = frem float %scaled, %x
  %lane = call i32 @j2s.subgroup.lane()
  %size = call i32 @j2s.subgroup.size()
  %other = call i32 @j2s.subgroup.shuffle(i32 %size, i32 %lane)
  %limit = sitofp i32 %other to float
  %below = fcmp olt float %rest, %limit
  %votes = call i64 @j2s.subgroup.ballot(i1 %below)
  %old = atomicrmw add ptr addrspace(1) %data, i64 %votes monotonic
  ret void
}

declare void @j2s.barrier(i32) convergent nounwind
declare i32 @j2s.global.id(i32) memory(none) nounwind speculatable willreturn
declare <4 x float> @j2s.math.atan2.v4f32(<4 x float>, <4 x float>) memory(none) nounwind speculatable willreturn
declare float @j2s.math.sin.f32(float) memory(none) nounwind speculatable willreturn
declare i64 @j2s.subgroup.ballot(i1) convergent
declare i32 @j2s.subgroup.lane()
declare i32 @j2s.subgroup.shuffle(i32, i32) convergent
declare i32 @j2s.subgroup.size()

; RUN: jvm2spirv-opt -passes=infer-access %s | sed 's/\\22//g; s/, ptr/\n/g' | FileCheck %s

; CHECK: noalias readonly {{.*}}name:in,reads:true,type
; CHECK-NEXT: addrspace(1) "j2s{{.*}}name:left,type:int,writes:true}
; CHECK-NEXT: addrspace(1) "j2s{{.*}}name:right,type:int,writes:true}
; CHECK-NEXT: addrspace(1) "j2s{{.*}}name:count,reads:true,type:int,writes:true}
define spir_kernel void @kernel(
    ptr addrspace(1) "j2s.argument"="{\22name\22:\22in\22,\22kind\22:\22array\22,\22type\22:\22int\22,\22addressSpace\22:\22global\22}" %in,
    ptr addrspace(1) "j2s.argument"="{\22name\22:\22left\22,\22kind\22:\22array\22,\22type\22:\22int\22,\22addressSpace\22:\22global\22}" %left,
    ptr addrspace(1) "j2s.argument"="{\22name\22:\22right\22,\22kind\22:\22array\22,\22type\22:\22int\22,\22addressSpace\22:\22global\22}" %right,
    ptr addrspace(1) "j2s.argument"="{\22name\22:\22count\22,\22kind\22:\22array\22,\22type\22:\22int\22,\22addressSpace\22:\22global\22}" %count) {
  %value = load i32, ptr addrspace(1) %in
  %negative = icmp slt i32 %value, 0
  %side = select i1 %negative, ptr addrspace(1) %left, ptr addrspace(1) %right
  %index = atomicrmw add ptr addrspace(1) %count, i32 1 monotonic
  %slot = getelementptr i32, ptr addrspace(1) %side, i32 %index
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

; RUN: jvm2spirv-opt -O1 %s | sed 's/\\22//g; s/"j2s.argument"="{[^}]*\(name:[^}]*\)}" %[a-zA-Z0-9]*/\1/g' | FileCheck %s

; One entry writes `out` and the other reads it. Only a precondition names `limit`.
; CHECK: @fast(ptr addrspace(1) name:out,reads:true,type:int,writes:true, i32 name:limit,type:int, i32 {{.*}}name:groupOffset0,type:int, ptr addrspace(1) name:status,{{[^ ]*}}) #[[FAST:[0-9]+]]
define spir_kernel void @fast(
    ptr addrspace(1) "j2s.argument"="{\22name\22:\22out\22,\22kind\22:\22array\22,\22type\22:\22int\22,\22addressSpace\22:\22global\22}" %out,
    ptr addrspace(1) "j2s.argument"="{\22name\22:\22unused\22,\22kind\22:\22array\22,\22type\22:\22int\22,\22addressSpace\22:\22global\22}" %unused,
    i32 "j2s.argument"="{\22name\22:\22limit\22,\22kind\22:\22scalar\22,\22type\22:\22int\22,\22addressSpace\22:\22private\22}" %limit) "j2s.observes-group" "j2s.entry"="{\22name\22:\22fast\22,\22when\22:[\22argument\22,\22limit\22],\22footprints\22:[{\22argument\22:\22unused\22,\22begin\22:0,\22end\22:1}]}" {
  store i32 1, ptr addrspace(1) %out
  ret void
}

; CHECK: @general({{.*}}name:out,reads:true,type:int,writes:true, i32 name:limit{{.*}}) #[[GENERAL:[0-9]+]]
define spir_kernel void @general(
    ptr addrspace(1) "j2s.argument"="{\22name\22:\22out\22,\22kind\22:\22array\22,\22type\22:\22int\22,\22addressSpace\22:\22global\22}" %out,
    ptr addrspace(1) "j2s.argument"="{\22name\22:\22unused\22,\22kind\22:\22array\22,\22type\22:\22int\22,\22addressSpace\22:\22global\22}" %unused,
    i32 "j2s.argument"="{\22name\22:\22limit\22,\22kind\22:\22scalar\22,\22type\22:\22int\22,\22addressSpace\22:\22private\22}" %limit) "j2s.observes-group" {
  %value = load i32, ptr addrspace(1) %out
  %holds = icmp eq i32 %value, 0
  call void (i1, i32, ...) @j2s.check(i1 %holds, i32 0)
  ret void
}

; CHECK: attributes #[[FAST]] = {{.*}}"j2s.entry"="{name:fast,when:[argument,limit]}"
; CHECK: attributes #[[GENERAL]] = {{.*}}"j2s.entry"="{canFail:true,name:general}"

declare void @j2s.check(i1, i32, ...) memory(inaccessiblemem: readwrite)

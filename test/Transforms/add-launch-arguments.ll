; RUN: jvm2spirv-opt -passes=add-launch-arguments %s | sed 's/"j2s.argument"="[^"]*" //g' | FileCheck %s

; No entry asks about the third dimension. A name that is taken gets a suffix.
; CHECK: @first(i32 %status, {{[^%]*}}%globalSize0, {{[^%]*}}%groupOffset0, {{[^%]*}}%globalSize1, {{[^%]*}}%groupOffset1, ptr addrspace(1) %status_1, ptr addrspace(1) %output)
define spir_kernel void @first(
    i32 "j2s.argument"="{\22name\22:\22status\22,\22kind\22:\22scalar\22,\22type\22:\22int\22,\22addressSpace\22:\22private\22}" %status) {
  ret void
}

; CHECK: @second(i32 %status, i32 noundef range(i32 1, -2147483648) %globalSize0, {{.*}}%groupOffset1, ptr
define spir_kernel void @second(
    i32 "j2s.argument"="{\22name\22:\22status\22,\22kind\22:\22scalar\22,\22type\22:\22int\22,\22addressSpace\22:\22private\22}" %status) {
  %row = call i32 @j2s.global.id(i32 1)
  ret void
}

declare i32 @j2s.global.id(i32) memory(none) nounwind speculatable willreturn

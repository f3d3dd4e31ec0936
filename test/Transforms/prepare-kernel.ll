; RUN: jvm2spirv-opt -passes=prepare-kernel %s | FileCheck %s
; RUN: jvm2spirv-opt -O3 %s | FileCheck %s --check-prefix=LOOP

; CHECK: attributes #0 = { convergent "j2s.observes-group" }
; A loop that never ends is legal Java, and the code after it never runs.
; LOOP: [[SPIN:[a-z.]+]]: {{.*}}preds =
; LOOP: br {{.*}}label %[[SPIN]]
define spir_kernel void @spins(
    i32 "j2s.argument"="{\22name\22:\22n\22,\22kind\22:\22scalar\22,\22type\22:\22int\22,\22addressSpace\22:\22private\22}" %n) mustprogress willreturn nounwind "j2s.observes-group" {
  %again = icmp ne i32 %n, 0
  br label %spin
spin:
  br i1 %again, label %spin, label %done
done:
  call void @j2s.barrier(i32 1)
  ret void
}

declare void @j2s.barrier(i32) convergent nounwind

; RUN: jvm2spirv-opt -passes=strip-hints %s | FileCheck %s --implicit-check-not='{{ call }}' --implicit-check-not=j2s --implicit-check-not='!llvm.loop'

; CHECK: define void @hinted(i1 %more) {
define void @hinted(i1 "j2s.argument"="{}" %more) "j2s.observes-group" {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  call void @llvm.assume(i1 %more)
  br label %loop
loop:
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}

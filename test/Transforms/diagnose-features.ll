; RUN: not jvm2spirv-opt -passes=diagnose-features --no-doubles --no-long-atomics %s 2>&1 | FileCheck %s --implicit-check-not=error
; RUN: jvm2spirv-opt -passes=diagnose-features %s -o %t

; Each line is reported once, at the user's frame, and dead code not at all.
; CHECK: Mean.java:7: error: cannot use double: this device has no doubles
; CHECK-NEXT: note: in Mean.run() at Mean.java:7
; CHECK-NEXT: help: use float
; CHECK: Mean.java:9: error: cannot update a long or double atomically
define spir_kernel void @kernel(float %x, ptr addrspace(1) %out) !dbg !3 {
  %wide = fpext float %x to double, !dbg !DILocation(line: 7, scope: !3)
  %whole = fptosi double %wide to i64, !dbg !DILocation(line: 500, scope: !4, inlinedAt: !DILocation(line: 7, scope: !3))
  %dead = fpext float %x to double, !dbg !DILocation(line: 8, scope: !3)
  %old = atomicrmw add ptr addrspace(1) %out, i64 %whole monotonic, !dbg !DILocation(line: 9, scope: !3)
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_Java, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "Mean.java", directory: "")
!3 = distinct !DISubprogram(name: "run", linkageName: "Mean()", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = distinct !DISubprogram(name: "round", linkageName: "java.lang.Math(double)", file: !2, spFlags: DISPFlagDefinition, unit: !1)

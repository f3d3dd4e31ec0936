; Each function is something that the translator or NVPTX refuses or gets wrong.
; LegaliserTest runs it on a device, and compares with LLVM's constant folder.
; The folder has no memory, so a function that uses any has a twin, "NAME.plain".

target triple = "spir64-unknown-unknown"

@table = internal addrspace(2) constant [4 x i64] [i64 3, i64 10, i64 17, i64 24]
@empty = internal addrspace(2) constant [0 x i64] zeroinitializer

define i64 @minimum(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %y = bitcast i64 %b to double
  %r = call double @llvm.minimum.f64(double %x, double %y)
  %nan = fcmp uno double %r, 0.0
  %bits = bitcast double %r to i64
  %result = select i1 %nan, i64 -1, i64 %bits
  ret i64 %result
}

define i64 @maximum(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %y = bitcast i64 %b to double
  %p = fptrunc double %x to float
  %q = fptrunc double %y to float
  %s = call float @llvm.maximum.f32(float %p, float %q)
  %r = fpext float %s to double
  %nan = fcmp uno double %r, 0.0
  %bits = bitcast double %r to i64
  %result = select i1 %nan, i64 -1, i64 %bits
  ret i64 %result
}

define i64 @clamp(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %s = call double @llvm.maximum.f64(double %x, double 0.0)
  %r = call double @llvm.minimum.f64(double %s, double 1.0)
  %nan = fcmp uno double %r, 0.0
  %bits = bitcast double %r to i64
  %result = select i1 %nan, i64 -1, i64 %bits
  ret i64 %result
}

define i64 @remainder(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %y = bitcast i64 %b to double
  %r = frem double %x, %y
  %nan = fcmp uno double %r, 0.0
  %bits = bitcast double %r to i64
  %result = select i1 %nan, i64 -1, i64 %bits
  ret i64 %result
}

define i64 @multiplyAdd(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %y = bitcast i64 %b to double
  %product = fmul double %x, %x
  %r = fsub double %product, %y
  %nan = fcmp uno double %r, 0.0
  %bits = bitcast double %r to i64
  %result = select i1 %nan, i64 -1, i64 %bits
  ret i64 %result
}

define i64 @ldexp(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %n = trunc i64 %b to i8
  %e = sext i8 %n to i32
  %r = call double @llvm.ldexp.f64.i32(double %x, i32 %e)
  %nan = fcmp uno double %r, 0.0
  %bits = bitcast double %r to i64
  %result = select i1 %nan, i64 -1, i64 %bits
  ret i64 %result
}

define i64 @saturateLong(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %r = call i64 @llvm.fptosi.sat.i64.f64(double %x)
  ret i64 %r
}

define i64 @saturateInt(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %p = fptrunc double %x to float
  %narrow = call i32 @llvm.fptosi.sat.i32.f32(float %p)
  %wide = call i32 @llvm.fptosi.sat.i32.f64(double %x)
  %s = mul i32 %narrow, 3
  %t = add i32 %s, %wide
  %r = sext i32 %t to i64
  ret i64 %r
}

define i64 @floatClass(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %y = bitcast i64 %b to double
  %p = call i1 @llvm.is.fpclass.f64(double %x, i32 339)
  %q = call i1 @llvm.is.fpclass.f64(double %y, i32 684)
  %s = xor i1 %p, %q
  %r = zext i1 %s to i64
  ret i64 %r
}

define i64 @booleanToFloat(i64 %a, i64 %b) {
  %less = icmp slt i64 %a, %b
  %x = sitofp i1 %less to double
  %r = bitcast double %x to i64
  ret i64 %r
}

define i64 @booleanArithmetic(i64 %a, i64 %b) {
  %p = trunc i64 %a to i1
  %q = trunc i64 %b to i1
  %sum = add i1 %p, %q
  %product = mul i1 %sum, %q
  %less = icmp slt i1 %product, %p
  %r = sext i1 %less to i64
  ret i64 %r
}

define i64 @umul64(i64 %a, i64 %b) {
  %pair = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %a, i64 %b)
  %overflow = extractvalue { i64, i1 } %pair, 1
  %r = zext i1 %overflow to i64
  ret i64 %r
}

define i64 @smul64(i64 %a, i64 %b) {
  %pair = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
  %overflow = extractvalue { i64, i1 } %pair, 1
  %r = zext i1 %overflow to i64
  ret i64 %r
}

define i64 @umul32(i64 %a, i64 %b) {
  %x = trunc i64 %a to i32
  %y = trunc i64 %b to i32
  %pair = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %x, i32 %y)
  %overflow = extractvalue { i32, i1 } %pair, 1
  %r = zext i1 %overflow to i64
  ret i64 %r
}

define i64 @smul32(i64 %a, i64 %b) {
  %x = trunc i64 %a to i32
  %y = trunc i64 %b to i32
  %pair = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %x, i32 %y)
  %overflow = extractvalue { i32, i1 } %pair, 1
  %r = zext i1 %overflow to i64
  ret i64 %r
}

define i64 @sadd64(i64 %a, i64 %b) {
  %pair = call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %a, i64 %b)
  %overflow = extractvalue { i64, i1 } %pair, 1
  %r = zext i1 %overflow to i64
  ret i64 %r
}

define i64 @ssub32(i64 %a, i64 %b) {
  %x = trunc i64 %a to i32
  %y = trunc i64 %b to i32
  %pair = call { i32, i1 } @llvm.ssub.with.overflow.i32(i32 %x, i32 %y)
  %overflow = extractvalue { i32, i1 } %pair, 1
  %r = zext i1 %overflow to i64
  ret i64 %r
}

define i64 @uadd32(i64 %a, i64 %b) {
  %x = trunc i64 %a to i32
  %y = trunc i64 %b to i32
  %pair = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %x, i32 %y)
  %overflow = extractvalue { i32, i1 } %pair, 1
  %r = zext i1 %overflow to i64
  ret i64 %r
}

define i64 @usub64(i64 %a, i64 %b) {
  %pair = call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %a, i64 %b)
  %overflow = extractvalue { i64, i1 } %pair, 1
  %r = zext i1 %overflow to i64
  ret i64 %r
}

define i64 @saturatingSums(i64 %a, i64 %b) {
  %p = call i64 @llvm.sadd.sat.i64(i64 %a, i64 %b)
  %q = call i64 @llvm.ssub.sat.i64(i64 %a, i64 %b)
  %s = call i64 @llvm.uadd.sat.i64(i64 %p, i64 %b)
  %t = call i64 @llvm.usub.sat.i64(i64 %q, i64 %a)
  %r = add i64 %s, %t
  ret i64 %r
}

define i64 @compare(i64 %a, i64 %b) {
  %p = call i8 @llvm.scmp.i8.i64(i64 %a, i64 %b)
  %q = call i8 @llvm.ucmp.i8.i64(i64 %a, i64 %b)
  %s = shl i8 %p, 2
  %t = add i8 %s, %q
  %r = sext i8 %t to i64
  ret i64 %r
}

define i64 @moveBits(i64 %a, i64 %b) {
  %p = call i64 @llvm.bswap.i64(i64 %a)
  %q = call i64 @llvm.bitreverse.i64(i64 %b)
  %s = call i64 @llvm.fshl.i64(i64 %p, i64 %q, i64 %b)
  %t = call i64 @llvm.abs.i64(i64 %a, i1 false)
  %r = call i64 @llvm.fshr.i64(i64 %s, i64 %t, i64 %a)
  ret i64 %r
}

define i64 @countBits(i64 %a, i64 %b) {
  %x = trunc i64 %a to i11
  %y = trunc i64 %b to i11
  %reversed = call i11 @llvm.bitreverse.i11(i11 %x)
  %p = call i11 @llvm.ctlz.i11(i11 %reversed, i1 false)
  %q = call i11 @llvm.cttz.i11(i11 %y, i1 false)
  %n = call i11 @llvm.ctpop.i11(i11 %x)
  %s = mul i11 %p, %q
  %t = add i11 %s, %n
  %r = zext i11 %t to i64
  ret i64 %r
}

define i64 @oddWidths(i64 %a, i64 %b) {
  %x = trunc i64 %a to i33
  %y = trunc i64 %b to i5
  %wide = sext i5 %y to i33
  %product = mul i33 %x, %wide
  %third = sdiv i33 %product, 3
  %half = lshr i33 %third, 1
  %less = icmp slt i33 %third, %x
  %s = select i1 %less, i33 %half, i33 %product
  %r = sext i33 %s to i64
  ret i64 %r
}

define i64 @narrowSwitch(i64 %a, i64 %b) {
entry:
  %key = trunc i64 %a to i2
  switch i2 %key, label %never [ i2 0, label %join i2 1, label %join i2 -2, label %other i2 -1, label %join ]
never:
  unreachable
other:
  br label %join
join:
  %r = phi i64 [ %b, %entry ], [ %b, %entry ], [ %b, %entry ], [ 5, %other ]
  ret i64 %r
}

define i64 @irreducible(i64 %a, i64 %b) {
entry:
  %start = and i64 %b, 15
  %odd = trunc i64 %a to i1
  br i1 %odd, label %left, label %right
left:
  %l = phi i64 [ %start, %entry ], [ %doubled, %right ]
  %grown = add i64 %l, 3
  %more = icmp ult i64 %grown, 100
  br i1 %more, label %right, label %done
right:
  %r = phi i64 [ %start, %entry ], [ %grown, %left ]
  %doubled = shl i64 %r, 1
  br label %left
done:
  ret i64 %grown
}

define i64 @frozenShift(i64 %a, i64 %b) {
  %shifted = shl i64 %a, %b
  %frozen = freeze i64 %shifted
  %small = icmp ult i64 %b, 64
  %mask = sext i1 %small to i64
  %r = and i64 %frozen, %mask
  ret i64 %r
}

define i64 @laneMasks(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <4 x i16>
  %y = bitcast i64 %b to <4 x i16>
  %less = icmp slt <4 x i16> %x, %y
  %bits = bitcast <4 x i1> %less to i4
  %next = add i4 %bits, 1
  %mask = bitcast i4 %next to <4 x i1>
  %mixed = select <4 x i1> %mask, <4 x i16> %x, <4 x i16> %y
  %any = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %less)
  %chosen = select i1 %any, <4 x i16> %mixed, <4 x i16> %x
  %r = bitcast <4 x i16> %chosen to i64
  ret i64 %r
}

define i64 @tableOffset(i64 %a, i64 %b) {
  %i = and i64 %a, 1
  %element = getelementptr i64, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @table, i64 16), i64 %i
  %r = load i64, ptr addrspace(2) %element
  ret i64 %r
}

define i64 @tableOffset.plain(i64 %a, i64 %b) {
  %odd = trunc i64 %a to i1
  %r = select i1 %odd, i64 24, i64 17
  ret i64 %r
}

define i64 @privateMemory(i64 %a, i64 %b) {
  %flag = alloca i1
  %array = alloca i64, i32 2
  call void @llvm.lifetime.start.p0(i64 16, ptr %array)
  call void @llvm.memset.p0.i64(ptr %array, i8 1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p2.i64(ptr %array, ptr addrspace(2) @empty, i64 0, i1 false)
  call void @llvm.memcpy.p0.p2.i64(ptr %array, ptr addrspace(2) @table, i64 8, i1 false)
  %less = icmp slt i64 %a, %b
  store i1 %less, ptr %flag
  %loaded = load i1, ptr %flag
  %i = zext i1 %loaded to i64
  %element = getelementptr i64, ptr %array, i64 %i
  %r = load i64, ptr %element
  ret i64 %r
}

define i64 @privateMemory.plain(i64 %a, i64 %b) {
  %less = icmp slt i64 %a, %b
  %r = select i1 %less, i64 u0x0101010101010101, i64 3
  ret i64 %r
}

# Writes a kernel for each row of MathFunctions.def and each type.

function kernel(name, arity, type, bits) {
  callee = "@j2s.math." name ".f" bits "(" type " %x" (arity == 2 ? ", " type " %y" : "") ")"
  print "declare", type, callee
  print "define spir_kernel void @" name "_" type "(" type " %x, " type " %y, ptr addrspace(1) %out) {"
  print "  %result = call", type, callee
  print "  store", type, "%result, ptr addrspace(1) %out"
  print "  ret void"
  print "}"
}

/^MATH_FUNCTION/ {
  kernel($2, $3, "float", 32)
  kernel($2, $3, "double", 64)
}

// The forms of invokedynamic that need no JVM leave nothing but their effect.
//
// RUN: %javac %s -d %t
// RUN: jvm2spirv -cp %t Bootstraps::lambda --emit=llvm | FileCheck %s --check-prefix=LAMBDA
// RUN: jvm2spirv -cp %t Bootstraps::equality --emit=llvm | FileCheck %s --check-prefix=EQUALS
// RUN: jvm2spirv -cp %t Bootstraps::pattern --emit=llvm | FileCheck %s --check-prefix=PATTERN
// RUN: jvm2spirv -cp %t Bootstraps::concat --emit=interface | FileCheck %s --check-prefix=CONCAT

import java.util.function.IntUnaryOperator;

class Bootstraps {
  sealed interface Figure {}

  record Square(int side) implements Figure {}

  record Dot() implements Figure {}

  static int a, b, result;

  // LAMBDA: [[PRODUCT:%.*]] = mul i32 %{{a, %b|b, %a}}
  // LAMBDA: store i32 [[PRODUCT]],
  static void lambda() {
    int factor = a;
    IntUnaryOperator scale = x -> x * factor;
    result = scale.applyAsInt(b);
  }

  // EQUALS: icmp eq i32 %a, %b
  static void equality() {
    result = new Square(a).equals(new Square(b)) ? 1 : 0;
  }

  // PATTERN: = {{phi|select}} {{.*%b.* 7|.* 7.*%b}}
  static void pattern() {
    Figure figure = a > 0 ? new Square(b) : new Dot();
    result =
        switch (figure) {
          case Square(int side) -> side;
          case Dot dot -> 7;
        };
  }

  // CONCAT: "concat"
  // CONCAT: "100% of "
  static void concat() {
    System.out.println("100% of " + a);
  }
}

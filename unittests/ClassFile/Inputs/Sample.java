import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.List;
import java.util.function.IntSupplier;

class Sample extends com.amd.aparapi.Kernel {
  @interface Mark {
    int number() default 0;

    long wide() default 0;

    String text() default "";

    Deprecated[] nested() default {};
  }

  @Target(ElementType.RECORD_COMPONENT)
  @interface OnComponent {}

  record Point(@OnComponent @Mark(number = 3) int x) {}

  class Inner {
    Inner(@Mark int first, int second) {}
  }

  static final long BIG = 1L << 40;
  static final String TEXT = "é\0\ud83d\ude00\ud83d";

  @Mark(number = -7, wide = BIG, text = "hello", nested = @Deprecated)
  @Local
  List<com.amd.aparapi.Kernel> marked;

  int method(int first, @Mark double second) {
    try {
      IntSupplier supplier = () -> first;
      return supplier.getAsInt();
    } catch (IllegalStateException e) {
      return (int) second;
    }
  }
}

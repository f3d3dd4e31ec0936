package org.jvm2spirv.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.variants.Variants;

class LauncherTest {
  static final class Add extends PlainKernel {
    int[] in = {1, 2, 3, 4};
    int[] out = new int[4];
    int step = 1;

    @Override
    void item(int i) {
      out[i] += (in == null ? 0 : in[i]) + step;
    }
  }

  private static Launch copying(int passes) {
    return new Launch(Devices.best(), "run", WorkRange.of(4), passes, false);
  }

  @Test
  void onlyANewShapeCompiles() {
    Add kernel = new Add();
    kernel.launch(new Launcher(), 4);
    kernel.in = new int[9];
    kernel.step = 5;
    assertEquals(0, kernel.launch(new Launcher(), 4).compileNanos());
    kernel.in = kernel.out;
    assertNotEquals(0, kernel.launch(new Launcher(), 4).compileNanos());
    assertArrayEquals(new int[] {19, 21, 23, 25}, kernel.out);
  }

  static final class Nullable extends PlainKernel {
    int[] first;
    int[] second;
    int result;

    @Override
    void item(int i) {
      result = (first == null ? 1 : 0) + (second == null ? 2 : 0);
    }
  }

  @Test
  void pastTheCapTheLeastUsedVariantGoes() {
    System.setProperty(Setting.MAX_VARIANTS.property(), "2");
    try {
      for (int nulls = 0; nulls < 3; nulls++) {
        Nullable kernel = new Nullable();
        kernel.first = (nulls & 1) == 0 ? new int[1] : null;
        kernel.second = (nulls & 2) == 0 ? new int[1] : null;
        new Launcher().compile(kernel, "run", Devices.best());
      }
    } finally {
      System.clearProperty(Setting.MAX_VARIANTS.property());
    }
    assertEquals(2, Variants.of(Nullable.class).all().size());
    Nullable kernel = new Nullable();
    kernel.first = new int[1];
    assertEquals(0, kernel.launch(new Launcher(), 1).compileNanos());
    assertEquals(2, kernel.result);
    kernel.second = new int[1];
    assertNotEquals(0, kernel.launch(new Launcher(), 1).compileNanos());
  }

  static final class Apply extends PlainKernel {
    final IntUnaryOperator function;
    final int[] out = new int[2];

    Apply(IntUnaryOperator function) {
      this.function = function;
    }

    @Override
    void item(int i) {
      out[i] = function.applyAsInt(i);
    }
  }

  @Test
  void lambdasOfTheUserAndOfTheJdk() {
    int offset = Integer.parseInt("7");
    IntUnaryOperator first = Math::negateExact;
    IntUnaryOperator second = Math::negateExact;
    Apply kernel = new Apply(first.andThen(x -> x + offset).andThen(second));
    kernel.launch(new Launcher(), 2);
    assertArrayEquals(new int[] {-7, -6}, kernel.out);
  }

  /** Loaded afresh by each {@link OwnCopy}. */
  public static final class Counter implements IntUnaryOperator {
    private static int calls;

    @Override
    public int applyAsInt(int i) {
      return ++calls;
    }
  }

  /** Defines its own {@link Counter}, and offers no resource for it. */
  private static final class OwnCopy extends ClassLoader {
    IntUnaryOperator newCounter() throws IOException, ReflectiveOperationException {
      String name = Counter.class.getName();
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = in.readAllBytes();
        return (IntUnaryOperator)
            defineClass(name, bytes, 0, bytes.length).getConstructor().newInstance();
      }
    }
  }

  private static WeakReference<ClassLoader> runInOwnLoader(Launcher launcher) throws Exception {
    OwnCopy loader = new OwnCopy();
    Apply kernel = new Apply(loader.newCounter());
    kernel.launch(launcher, 1);
    kernel.launch(launcher, 1);
    assertEquals(3, kernel.function.applyAsInt(0));
    return new WeakReference<>(loader);
  }

  @Test
  void classesOfOneNameAreKeptApartAndTheirLoadersAreCollected() throws Exception {
    Launcher launcher = new Launcher();
    for (WeakReference<ClassLoader> loader :
        List.of(runInOwnLoader(launcher), runInOwnLoader(launcher))) {
      for (int i = 0; i < 10 && !loader.refersTo(null); i++) {
        System.gc();
      }
      assertNull(loader.get());
    }
    launcher.dispose();
  }

  static final class Refused extends PlainKernel {
    final int[] out = new int[1];

    @Override
    void item(int i) {
      out[0] = 1;
      Thread.yield();
    }
  }

  @Test
  void aRefusalTouchesNothingAndIsRemembered() {
    Refused kernel = new Refused();
    for (int i = 0; i < 2; i++) {
      String message =
          assertThrows(KernelRefusedException.class, () -> kernel.launch(new Launcher(), 1))
              .getMessage();
      assertTrue(message.contains("yield") && message.contains("LauncherTest.java"), message);
    }
    assertEquals(0, kernel.out[0]);
    assertEquals(1, Variants.of(Refused.class).all().size());
  }

  static final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejection(String message) {
      super(message);
    }
  }

  static final class Throwing extends PlainKernel {
    final String[] names = {"ann", "bo", "cy"};

    @Override
    void item(int i) {
      if (i == 2) {
        System.out.println("100% at " + i);
        throw new Rejection("item " + i + " is " + names[i]);
      }
    }
  }

  @Test
  void printsAndThenThrowsAsJavaDoes() {
    Throwing kernel = new Throwing();
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true));
    Rejection expected;
    Rejection actual;
    try {
      expected = assertThrows(Rejection.class, () -> kernel.runOnJvm(3));
      actual = assertThrows(Rejection.class, () -> kernel.launch(new Launcher(), 3));
    } finally {
      System.setOut(original);
    }
    assertEquals(List.of("100% at 2", "100% at 2"), printed.toString().lines().toList());
    assertEquals(expected.getMessage(), actual.getMessage());
    assertEquals(expected.getStackTrace()[0].toString(), actual.getStackTrace()[0].toString());
    assertEquals(
        List.of("item", "run", "launch"),
        Arrays.stream(actual.getStackTrace())
            .limit(3)
            .map(StackTraceElement::getMethodName)
            .toList());
    assertArrayEquals(new int[] {2}, FailedWorkItem.of(actual));
  }

  @Test
  void aCancelStopsAfterThePassInProgressAndIsThenForgotten() {
    Add kernel = new Add();
    Launcher launcher = new Launcher();
    launcher.cancel();
    launcher.run(kernel, copying(5));
    assertEquals(2, kernel.out[0]);
    assertFalse(launcher.isCancelled());
    assertEquals(Launcher.IDLE, launcher.currentPass());
    launcher.run(kernel, copying(5));
    launcher.run(kernel, copying(0));
    assertEquals(12, kernel.out[0]);
  }

  @Test
  void explicitModeMovesOnlyWhatIsAskedFor() {
    Add kernel = new Add();
    Launcher launcher = new Launcher();
    launcher.setExplicit(true);
    launcher.run(kernel, copying(1));
    kernel.in[0] = 100;
    assertEquals(0, launcher.run(kernel, copying(1)).bytesUploaded(), 15);
    assertEquals(0, kernel.out[0]);
    launcher.put(kernel.in);
    launcher.run(kernel, copying(1));
    launcher.get(kernel.out);
    assertEquals(2 + 2 + 101, kernel.out[0]);
    launcher.run(kernel, copying(1));
    launcher.setExplicit(false);
    assertEquals(206, kernel.out[0]);
  }

  @Test
  void saysWhichFieldsTheKernelFollows() throws NoSuchFieldException {
    Launcher launcher = new Launcher();
    launcher.compile(new Add(), "run", Devices.best());
    assertTrue(launcher.usedField(Add.class.getDeclaredField("in")));
    assertFalse(launcher.usedField(Refused.class.getDeclaredField("out")));
  }
}

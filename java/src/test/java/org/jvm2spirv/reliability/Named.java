package org.jvm2spirv.reliability;

import com.aparapi.Kernel;
import java.util.function.IntUnaryOperator;

/** A kernel in one class file, in which tests rename things and change the constant. */
public final class Named extends Kernel implements IntUnaryOperator {
  private static int staticName = 100;
  private final int[] arrayName = new int[4];
  private int scalarName;

  /** Prints the result for 1. */
  public static void main(String[] args) {
    System.out.println(new Named().applyAsInt(1));
  }

  /** Gives {@code 1_000_000 + 100 / divisor}, from a device. */
  @Override
  public int applyAsInt(int divisor) {
    scalarName = divisor;
    execute(arrayName.length);
    return arrayName[3];
  }

  @Override
  public void run() {
    arrayName[getGlobalId()] = 1_000_000 + methodName();
  }

  private int methodName() {
    return staticName / scalarName;
  }
}

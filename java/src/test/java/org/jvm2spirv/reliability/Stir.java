package org.jvm2spirv.reliability;

import com.aparapi.Kernel;

/** Steps a random generator in each element, so that a lost or repeated update shows. */
public class Stir extends Kernel {
  final int[] data;
  private int steps = 1;

  Stir(int length) {
    data = new int[length];
    for (int i = 0; i < length; i++) {
      data[i] = i;
    }
  }

  /** Runs one kernel and checks it. */
  public static void main(String[] args) {
    new Stir(64).runAndCheck();
    System.out.println("ok");
  }

  int steps() {
    return steps;
  }

  void setSteps(int steps) {
    this.steps = steps;
  }

  int step(int value) {
    return (value ^ value >>> 7) * 1_664_525 + 1_013_904_223;
  }

  @Override
  public void run() {
    int value = data[getGlobalId()];
    for (int i = 0; i < steps(); i++) {
      value = step(value);
    }
    data[getGlobalId()] = value;
  }

  final synchronized void runAndCheck() {
    int[] expected = data.clone();
    execute(data.length);
    for (int i = 0; i < data.length; i++) {
      for (int k = 0; k < steps; k++) {
        expected[i] = step(expected[i]);
      }
      if (data[i] != expected[i]) {
        throw new AssertionError("element " + i + " is " + data[i] + ", not " + expected[i]);
      }
    }
  }
}

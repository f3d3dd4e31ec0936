import com.aparapi.Kernel;

/** A small kernel, for tests of what surrounds the compiler. */
class Fill extends Kernel {
  float[] values;
  int[] places;
  float scale;

  @Override
  public void run() {
    int i = getGlobalId();
    values[places[i]] = i * scale + 1;
  }
}

import com.aparapi.Kernel;

class Twice extends Kernel {
  float[] values;

  @Override
  public void run() {
    values[getGlobalId()] *= 2;
  }
}

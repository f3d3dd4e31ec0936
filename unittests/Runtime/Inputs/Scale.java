import com.aparapi.Kernel;

public class Scale extends Kernel {
  int[] in;
  int[] out;
  int factor;
  boolean negate;

  @Override
  public void run() {
    int i = getGlobalId();
    out[i] = negate ? -factor * in[i] : factor * in[i];
  }
}

// Checks 2D and 3D arrays whose rows differ in length or are empty, including after a row is
// replaced.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class RaggedArrays extends Kernel {
  final int[][][] boxes = new int[12][][];
  final long[][] sums = new long[12][];

  RaggedArrays() {
    for (int i = 0; i < 12; i++) {
      boxes[i] = new int[(i + 2) % 5][];
      sums[i] = new long[boxes[i].length];
      for (int j = 0; j < boxes[i].length; j++) {
        boxes[i][j] = new int[(i + 3 * j + 1) % 7];
        for (int n = 0; n < boxes[i][j].length; n++) boxes[i][j][n] = 100 * i + 10 * j + n;
      }
    }
  }

  void total(int i) {
    for (int j = 0; j < boxes[i].length; j++) {
      for (int n = 0; n < boxes[i][j].length; n++) {
        sums[i][j] = sums[i][j] + boxes[i][j][n];
        boxes[i][j][n] = boxes[i][j][n] + 1;
      }
    }
  }

  @Override
  public void run() {
    total(getGlobalId());
  }

  public static void main(String[] args) {
    RaggedArrays k = new RaggedArrays(), want = new RaggedArrays();
    for (int round = 0; round < 2; round++) {
      k.execute(Range.create(12));
      Check.onDevice(k);
      for (int i = 0; i < 12; i++) want.total(i);
      Check.same("sums", want.sums, k.sums);
      Check.same("boxes", want.boxes, k.boxes);
      k.boxes[1][0] = new int[40];
      want.boxes[1][0] = new int[40];
    }
    k.dispose();
    Check.ok();
  }
}

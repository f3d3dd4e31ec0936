// Checks that kernels can be created, disposed twice and run again after dispose, without native
// memory piling up.
// The memory part needs /proc and only sees device buffers that live in host memory.
import com.aparapi.Kernel;
import com.aparapi.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class CreateDisposeChurn extends Kernel {
  final int[] data;
  int step;

  CreateDisposeChurn(int[] data, int step) {
    this.data = data;
    this.step = step;
  }

  @Override
  public void run() {
    data[getGlobalId() * 65536] += step;
  }

  static long residentMegabytes() throws IOException {
    Path status = Path.of("/proc/self/status");
    if (!Files.exists(status)) return 0;
    for (String line : Files.readAllLines(status)) {
      if (line.startsWith("VmRSS:")) return Long.parseLong(line.replaceAll("\\D", "")) / 1024;
    }
    return 0;
  }

  public static void main(String[] args) throws IOException {
    int[] data = new int[64 * 65536];
    long warm = 0;
    int total = 0;
    for (int n = 1; n <= 20; n++) {
      CreateDisposeChurn k = new CreateDisposeChurn(data, n);
      for (int life = 0; life < (n == 2 ? 2 : 1); life++) {
        k.execute(Range.create(64, 4));
        Check.onDevice(k);
        k.dispose();
        total += n;
      }
      k.dispose();
      for (int i = 0; i < 64; i++) Check.same("kernel " + n + " cell " + i, total, data[i * 65536]);
      if (n == 4) warm = residentMegabytes();
    }
    long growth = residentMegabytes() - warm;
    Check.that(
        growth < 128,
        "resident memory grew by " + growth + " MB over 16 disposed kernels of 16 MB each");
    Check.ok();
  }
}

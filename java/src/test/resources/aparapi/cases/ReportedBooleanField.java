// Checks a lone boolean instance field, flipped between runs, beside a static boolean and a boolean
// array.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class ReportedBooleanField extends Kernel {
  static boolean markOdd = true;
  boolean enabled = true;
  final int[] ids = new int[10];
  final boolean[] marks = new boolean[10];

  @Override
  public void run() {
    int i = getGlobalId();
    ids[i] = enabled ? i : 0;
    marks[i] = markOdd == (i % 2 == 1);
  }

  public static void main(String[] args) {
    ReportedBooleanField k = new ReportedBooleanField();
    k.execute(Range.create(10));
    Check.onDevice(k);
    Check.same("ids", new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, k.ids);
    for (int i = 0; i < 10; i++) Check.same("mark " + i, i % 2 == 1, k.marks[i]);
    k.enabled = markOdd = false;
    k.execute(Range.create(10));
    Check.onDevice(k);
    Check.same("ids when disabled", new int[10], k.ids);
    for (int i = 0; i < 10; i++) Check.same("flipped mark " + i, i % 2 == 0, k.marks[i]);
    Check.ok();
  }
}

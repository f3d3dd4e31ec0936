import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;

/**
 * Conway's Life on a torus, written for Aparapi with its passes and explicit transfers. The same
 * class file runs on Aparapi's jar and on this one.
 *
 * <p>Arguments: the size of the board, and the number of generations.
 */
public final class Life extends Kernel {
  private final int size;

  /** Two boards, which take turns as the present and the future. */
  private final int[] cells;

  private Life(int size) {
    this.size = size;
    cells = new int[2 * size * size];
  }

  @Override
  public void run() {
    int x = getGlobalId(0);
    int y = getGlobalId(1);
    int from = getPassId() % 2 * size * size;
    int to = size * size - from;
    int around = 0;
    for (int dy = size - 1; dy <= size + 1; dy++) {
      for (int dx = size - 1; dx <= size + 1; dx++) {
        around += cells[from + (y + dy) % size * size + (x + dx) % size];
      }
    }
    int alive = around == 4 ? cells[from + y * size + x] : 0;
    cells[to + y * size + x] = around == 3 ? 1 : alive;
  }

  public static void main(String[] args) {
    int size = args.length > 0 ? Integer.parseInt(args[0]) : 512;
    int generations = args.length > 1 ? Integer.parseInt(args[1]) : 1000;
    Life life = new Life(size);
    // The R-pentomino, which takes over a thousand generations to settle.
    int centre = size / 2 * size + size / 2;
    for (int offset : new int[] {-size, -size + 1, -1, 0, size}) {
      life.cells[centre + offset] = 1;
    }
    life.setExplicit(true);
    life.put(life.cells);
    life.execute(Range.create2D(size, size), generations);
    life.get(life.cells);
    System.out.println("on " + life.getTargetDevice().getShortDescription());
    int last = generations % 2 * size * size;
    System.out.println("alive: " + Arrays.stream(life.cells, last, last + size * size).sum());
    life.dispose();
  }
}

interface Top {
  int[] SHARED = {};

  default void greet() {}

  void work();

  static void alone() {}
}

interface Left extends Top {
  @Override
  default void greet() {}
}

interface Right extends Top {}

abstract class Base implements Right {
  int inherited;

  private void secret() {}

  Base() {}

  Base(int unused) {}
}

class Linking extends Base implements Top, Left {
  void secret() {}

  @Override
  public void work() {}
}

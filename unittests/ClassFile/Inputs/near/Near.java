package near;

/** Methods that only this package can override. */
public class Near {
  void hidden() {}

  void opened() {}

  /** Lets other packages override {@code opened}. */
  public static class Opener extends Near {
    @Override
    public void opened() {}
  }

  /** Overrides across a class of another package. */
  public static class Back extends far.Far {
    @Override
    public void hidden() {}
  }
}

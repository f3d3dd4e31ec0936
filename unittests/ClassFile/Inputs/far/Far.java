package far;

/** Overrides {@code opened} and not {@code hidden}. */
public class Far extends near.Near.Opener {
  public void hidden() {}

  @Override
  public void opened() {}
}

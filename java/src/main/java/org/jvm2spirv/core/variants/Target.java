package org.jvm2spirv.core.variants;

import org.jvm2spirv.core.ComputeDevice;
import org.jvm2spirv.core.Setting;

/** All that a binary depends on, other than the kernel object. */
public record Target(String method, ComputeDevice device, boolean fastMath, boolean checks) {
  /** The target under the present settings: {@code previous}, which may be null, if that is it. */
  public static Target of(String method, ComputeDevice device, Target previous) {
    boolean fastMath = Setting.FAST_MATH.is("true");
    boolean checks = Setting.CHECKS.is("on");
    return previous != null && previous.is(method, device, fastMath, checks)
        ? previous
        : new Target(method, device, fastMath, checks);
  }

  /** Equality, without the linking that a record's own costs at its first call. */
  public boolean sameAs(Target other) {
    return is(other.method, other.device, other.fastMath, other.checks);
  }

  private boolean is(String method, ComputeDevice device, boolean fastMath, boolean checks) {
    return this.device == device
        && this.fastMath == fastMath
        && this.checks == checks
        && this.method.equals(method);
  }
}

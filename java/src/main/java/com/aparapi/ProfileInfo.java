package com.aparapi;

/** The times of one transfer or launch, in nanoseconds. */
public class ProfileInfo {
  /** A read from the device, an execution, or a write to the device. */
  enum TYPE {
    R,
    X,
    W
  }

  private final String label;
  private final TYPE type;
  private final long start;
  private final long end;
  private final long submit;
  private final long queued;

  /** The type is 0 for a read, 1 for an execution and 2 for a write. */
  public ProfileInfo(String label, int type, long start, long end, long submit, long queued) {
    this.type = TYPE.values()[type];
    this.label = label == null ? "exec()" : label;
    this.start = start;
    this.end = end;
    this.submit = submit;
    this.queued = queued;
  }

  public long getStart() {
    return start;
  }

  public long getEnd() {
    return end;
  }

  public long getSubmit() {
    return submit;
  }

  public long getQueued() {
    return queued;
  }

  public String getLabel() {
    return label;
  }

  public TYPE getType() {
    return type;
  }

  @Override
  public String toString() {
    return String.format(
        "ProfileInfo[%s '%s' start=%d, end=%d, submit=%d, queued=%d, duration=%d]",
        type, label, start, end, submit, queued, end - start);
  }
}

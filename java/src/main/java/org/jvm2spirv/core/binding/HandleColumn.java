package org.jvm2spirv.core.binding;

import java.nio.ByteBuffer;
import org.jvm2spirv.core.tables.References;
import org.jvm2spirv.core.tables.Tables;

/**
 * The handles of some references. They go to the device again only after a kernel has moved them.
 */
final class HandleColumn extends Column {
  private final Tables tables;
  private References references;

  HandleColumn(References references, Tables tables) {
    super(Integer.BYTES);
    this.references = references;
    this.tables = tables;
  }

  /** Makes the column stand for other references. */
  void redirect(References others) {
    references = others;
    invalidate();
  }

  @Override
  long count() {
    return references.count();
  }

  @Override
  boolean needsGather() {
    return !isFilled();
  }

  @Override
  void gather(long from, long to, ByteBuffer out) {
    references.gather((int) from, (int) to, out.asIntBuffer());
  }

  @Override
  boolean needsScatter() {

    invalidate();
    return true;
  }

  @Override
  void scatter(long from, long to, ByteBuffer in) {
    references.scatter((int) from, (int) to, in.asIntBuffer(), tables);
  }
}

package org.jvm2spirv.core.reflect;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class FieldMoverTest {
  static final class Everything {
    private boolean z;
    private byte b;
    private char c;
    private short s;
    private int i;
    private long j;
    private float f;
    private double d;
  }

  record Plain(long j, float f, String s, boolean z, double d) {}

  record Scaling(int value) {
    Scaling {
      value *= 2;
    }
  }

  record Swapping(int a, int b) {
    Swapping(int a, int b) {
      this.b = a;
      this.a = b;
    }
  }

  private static FieldAccess access(Class<?> owner, String name) {
    ClassCatalog catalog = new ClassCatalog();
    return catalog.field(catalog.nameOf(owner), name);
  }

  private static void copy(FieldAccess field, Object from, Object to) {
    ByteBuffer column = ByteBuffer.allocateDirect(field.type().bytes());
    field.mover().gather(new Object[] {null, from}, 1, 2, column);
    field.mover().scatter(new Object[] {null, null, to}, 2, 3, column);
  }

  @Test
  void everyTypeKeepsItsBits() throws IllegalAccessException {
    Everything from = new Everything();
    from.z = true;
    from.b = -2;
    from.c = 0xfffe;
    from.s = -3;
    from.i = Integer.MIN_VALUE;
    from.j = Long.MIN_VALUE + 1;
    from.f = -0f;
    from.d = Double.MIN_VALUE;
    for (Field field : Everything.class.getDeclaredFields()) {
      FieldAccess access = access(Everything.class, field.getName());
      Everything byColumn = new Everything();
      Everything byWord = new Everything();
      copy(access, from, byColumn);
      access.setWord(byWord, access.getWord(from));
      assertEquals(field.get(from), field.get(byColumn));
      assertEquals(field.get(from), field.get(byWord));
    }
  }

  @Test
  void closedFieldsOfTheJdk() {
    AtomicLong atomic = new AtomicLong();
    copy(access(AtomicLong.class, "value"), new AtomicLong(-7), atomic);
    assertEquals(-7, atomic.get());
    ByteBuffer column = ByteBuffer.allocate(4);
    access(Enum.class, "ordinal").mover().gather(new Object[] {TimeUnit.DAYS}, 0, 1, column);
    assertEquals(TimeUnit.DAYS.ordinal(), column.getInt(0));
    access(Float.class, "value").mover().gather(new Object[] {2.5f}, 0, 1, column);
    assertEquals(2.5f, column.getFloat(0));
  }

  @Test
  void aFactoryExistsOnlyWhereItHasNoOtherEffect() {
    long[] words = {-1, Float.floatToRawIntBits(-2), 0, 1, Double.doubleToRawLongBits(3)};
    assertEquals(
        new Plain(-1, -2, null, true, 3),
        Factory.of(Plain.class).make(words, new Object[words.length]));
    assertArrayEquals(
        new String[] {"j", "f", "s", "z", "d"}, Factory.of(Plain.class).fields().toArray());
    assertSame(Integer.valueOf(5), Factory.of(Integer.class).make(new long[] {5}, null));
    assertNull(Factory.of(Scaling.class));
    assertNull(Factory.of(Swapping.class));
    assertNull(Factory.of(Everything.class));
  }
}

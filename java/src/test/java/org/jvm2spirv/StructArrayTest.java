package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.KernelRefusedException;

class StructArrayTest {
  record Vec(float x, float y) {}

  static class Thing {
    private long id;

    long id() {
      return id;
    }

    void rename(long newId) {
      id = newId;
    }
  }

  static final class Body extends Thing {
    Vec position;
    final double mass;
    boolean alive;
    byte b;
    char c;
    short s;

    @Length(3)
    int[] history;

    Body(int i) {
      rename(i);
      position = new Vec(i, -i);
      mass = i / 3.0;
      history = new int[] {i, 0, 0};
    }

    void step() {
      rename(id() << 33);
      position = new Vec(position.y, (float) mass);
      alive = position.x < -1;
      b--;
      c--;
      s--;
      for (int k = 1; k < history.length; k++) {
        history[k] = history[k - 1] + b;
      }
    }

    List<Object> state() {
      return List.of(id(), position, mass, alive, b, c, s, history[0], history[1], history[2]);
    }
  }

  static final class Photo {
    @Position(0)
    String fileName;

    @Position(1)
    int isoValue;

    @Position(2)
    int dateTaken;

    Photo(String fileName, int isoValue, int dateTaken) {
      this.fileName = fileName;
      this.isoValue = isoValue;
      this.dateTaken = dateTaken;
    }
  }

  record Sample(@Position(1) float value, @Position(0) byte channel) {}

  @OnEachDevice
  void aKernelUpdatesColumnsAsJavaDoesObjects(Accelerator gpu) {
    Body[] bodies = new Body[20];
    Arrays.setAll(bodies, Body::new);
    StructArray<Body> all = gpu.copyOf(bodies);
    StructArray<Body> some = all.slice(1, 18);
    gpu.range(17).forEach(i -> some.update(i, Body::step));
    for (int i = 0; i < bodies.length; i++) {
      if (i >= 1 && i < 18) {
        bodies[i].step();
      }
      assertEquals(bodies[i].state(), all.get(i).state());
    }
  }

  @OnEachDevice
  void aStringSurvivesInAStructArrayAndAPlainOne(Accelerator gpu) {
    Photo[] plain = {new Photo("a.jpg", 100, 2020), new Photo("b.jpg", 400, 2021)};
    StructArray<Photo> photos = gpu.copyOf(plain);
    gpu.range(2)
        .forEach(
            i -> {
              Photo photo = photos.get(i);
              photo.isoValue *= 2;
              photos.set(i, photo);
              plain[i].dateTaken += photo.isoValue;
            });
    assertEquals(8, StructArray.sizeOf(Photo.class));
    Photo copy = photos.toArray()[1];
    assertSame(plain[1].fileName, copy.fileName);
    assertEquals(List.of(800, 2021), List.of(copy.isoValue, copy.dateTaken));
    assertEquals(List.of("b.jpg", 2821), List.of(plain[1].fileName, plain[1].dateTaken));
  }

  @OnEachDevice
  void aWrappedBufferIsReadAndWrittenInPlace(Accelerator gpu) {
    for (ByteBuffer buffer : List.of(ByteBuffer.allocateDirect(24), ByteBuffer.allocate(24))) {
      buffer.order(ByteOrder.nativeOrder()).position(8);
      for (StructArray<Sample> samples :
          List.of(
              StructArray.wrap(Sample.class, buffer),
              StructArray.wrapMarked(Sample.class, buffer))) {
        for (int run = 1; run <= 2; run++) {
          buffer.put(16, (byte) run).putFloat(20, 1.5f);
          samples.markChanged();
          gpu.range(2)
              .forEach(
                  i -> {
                    Sample sample = samples.get(i);
                    samples.set(i, new Sample(sample.value * sample.channel, (byte) 9));
                  });
          assertEquals(1.5f * run, buffer.getFloat(20));
          assertEquals(new Sample(1.5f * run, (byte) 9), samples.get(1));
          assertEquals(0, buffer.get(0));
        }
      }
    }
  }

  @OnEachDevice
  void membersNeedNoObjectsAndARepeatMovesNothing(Accelerator gpu) {
    StructArray<Body> bodies = gpu.structs(Body.class, 5);
    StructMember x = bodies.slice(1, 5).member("position.x");
    StructMember last = bodies.slice(1, 5).member("history[2]");
    x.setFloat(3, 4f);
    List<Profile> profiles = new ArrayList<>();
    gpu.onLaunch(profiles::add);
    for (int run = 0; run < 2; run++) {
      gpu.range(4).forEach(i -> last.setInt(i, last.getInt(i) + (int) x.getFloat(i)));
    }
    assertEquals(0, profiles.get(1).bytesUploaded() + profiles.get(1).bytesDownloaded());
    assertArrayEquals(new int[] {0, 0, 8}, bodies.get(4).history);
    assertThrows(ClassCastException.class, () -> x.getInt(0));
    assertThrows(IndexOutOfBoundsException.class, () -> x.getFloat(4));
    assertThrows(IllegalArgumentException.class, () -> bodies.member("history[3]"));
    assertThrows(IllegalArgumentException.class, () -> bodies.member("position"));
  }

  @OnEachDevice
  void aSubclassDoesNotFit(Accelerator gpu) {
    StructArray<Thing> things = gpu.structs(Thing.class, 2);
    Thing[] values = {new Thing(), new Body(1)};
    assertEquals(
        "a " + Body.class.getName() + " does not fit a struct of " + Thing.class.getName(),
        assertThrows(
                IllegalArgumentException.class,
                () -> gpu.range(2).forEach(i -> things.set(i, values[i])))
            .getMessage());
  }

  @Test
  void aKernelMayCopyAStringButNotLookAtIt() {
    try (Accelerator gpu = Accelerator.best()) {
      StructArray<Photo> photos = gpu.copyOf(new Photo[] {new Photo("a.jpg", 100, 2020)});
      gpu.range(1).forEach(i -> photos.set(i, new Photo(photos.get(i).fileName, 200, 2021)));
      assertEquals(List.of("a.jpg", 200), List.of(photos.get(0).fileName, photos.get(0).isoValue));
      Photo[] plain = new Photo[1];
      for (IntConsumer use :
          List.<IntConsumer>of(
              i -> photos.update(i, p -> p.isoValue = p.fileName == null ? 1 : 2),
              i -> plain[i] = photos.get(i))) {
        String message =
            assertThrows(KernelRefusedException.class, () -> gpu.range(1).forEach(use))
                .getMessage();
        assertTrue(message.contains("takes no bytes in the struct"), message);
      }
    }
  }

  @Test
  void aBadValueStoresNothing() {
    StructArray<Body> bodies = StructArray.allocate(Body.class, 1);
    Body body = new Body(7);
    body.position = null;
    assertThrows(NullPointerException.class, () -> bodies.set(0, body));
    body.position = new Vec(1, 1);
    body.history = new int[2];
    assertThrows(IllegalArgumentException.class, () -> bodies.set(0, body));
    assertEquals(0, bodies.get(0).id());
    StructArray<Thing> things = StructArray.allocate(Thing.class, 1);
    assertThrows(IllegalArgumentException.class, () -> things.set(0, new Body(1)));
    bodies.close();
    assertThrows(IllegalStateException.class, () -> bodies.get(0));
  }

  @Test
  void bytesAreCopiedAsCStructs() {
    StructArray<Sample> samples = StructArray.allocate(Sample.class, 3);
    ByteBuffer bytes = ByteBuffer.allocate(8).order(ByteOrder.nativeOrder());
    samples.slice(1, 2).copyFrom(bytes.put(0, (byte) 5).putFloat(4, 2f));
    assertEquals(new Sample(2f, (byte) 5), samples.get(1));
    samples.set(2, new Sample(3f, (byte) 6));
    samples.slice(2, 3).copyTo(bytes.clear());
    assertEquals(3f, bytes.getFloat(4));
  }

  @Test
  void anUnfitBufferIsRefused() {
    ByteBuffer buffer = ByteBuffer.allocateDirect(17).order(ByteOrder.nativeOrder());
    assertThrows(IllegalArgumentException.class, () -> StructArray.wrap(Sample.class, buffer));
    buffer.position(1);
    assertThrows(IllegalArgumentException.class, () -> StructArray.wrap(Sample.class, buffer));
    buffer.position(0).limit(16);
    assertThrows(IllegalArgumentException.class, () -> StructArray.wrap(Vec.class, buffer));
    assertEquals(2, StructArray.wrap(Sample.class, buffer).length());
    buffer.order(ByteOrder.BIG_ENDIAN);
    assertThrows(IllegalArgumentException.class, () -> StructArray.wrap(Sample.class, buffer));
  }
}

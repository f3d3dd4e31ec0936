package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileTest {
  @Test
  void aLaunchReportsItsCostToListenersAndFlightRecorder(@TempDir Path folder) throws IOException {
    float[] in = new float[10_000];
    float[] out = new float[in.length];
    List<Profile> heard = new ArrayList<>();
    Path file = folder.resolve("launches.jfr");
    try (Accelerator gpu = Accelerator.best();
        Recording recording = new Recording()) {
      gpu.onLaunch(heard::add);
      recording.enable("org.jvm2spirv.Launch");
      recording.start();
      for (int run = 0; run < 2; run++) {
        // An asynchronous launch copies even on a CPU.
        Profile profile = gpu.range(in.length).forEachAsync(i -> out[i] = in[i] + 1).join();
        assertEquals(heard.get(run), profile);
        assertEquals(gpu.name(), profile.device());
      }
      recording.dump(file);
    }
    Profile first = heard.get(0);
    Profile second = heard.get(1);
    assertTrue(first.name().startsWith(ProfileTest.class.getName()), first.name());
    assertTrue(first.compile().toNanos() > 0, first.toString());
    assertEquals(Duration.ZERO, second.compile());
    assertTrue(second.kernel().toNanos() > 0, second.toString());
    assertTrue(second.bytesUploaded() >= 4L * in.length, second.toString());
    assertEquals(4L * out.length, second.bytesDownloaded());

    List<RecordedEvent> events = RecordingFile.readAllEvents(file);
    assertEquals(2, events.size());
    assertEquals(first.compile(), events.get(0).getDuration("compile"));
    assertEquals(second.bytesDownloaded(), events.get(1).getLong("bytesDownloaded"));
  }
}

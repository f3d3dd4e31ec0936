package org.jvm2spirv;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

/** A {@link Profile} for Flight Recorder. Only this file needs the optional module jdk.jfr. */
@Name("org.jvm2spirv.Launch")
@Label("Kernel Launch")
@Category("jvm2spirv")
final class LaunchEvent extends Event {
  @Label("Kernel")
  String name;

  @Label("Device")
  String device;

  @Label("Compile Time")
  @Timespan
  long compile;

  @Label("Upload Time")
  @Timespan
  long upload;

  @Label("Kernel Time")
  @Timespan
  long kernel;

  @Label("Download Time")
  @Timespan
  long download;

  @Label("Uploaded")
  @DataAmount
  long bytesUploaded;

  @Label("Downloaded")
  @DataAmount
  long bytesDownloaded;

  /** Reaches the event without loading it, which is slow, until something records. */
  static final class Recorder {
    private static final boolean PRESENT = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private Recorder() {}

    /** An event that has begun, or null. */
    static Object begin() {
      return PRESENT && FlightRecorder.isInitialized() ? LaunchEvent.begun() : null;
    }

    static void commit(Object event, Profile profile) {
      if (event != null) {
        ((LaunchEvent) event).commit(profile);
      }
    }
  }

  static Object begun() {
    LaunchEvent event = new LaunchEvent();
    event.begin();
    return event.isEnabled() ? event : null;
  }

  void commit(Profile profile) {
    name = profile.name();
    device = profile.device();
    compile = profile.compile().toNanos();
    upload = profile.upload().toNanos();
    kernel = profile.kernel().toNanos();
    download = profile.download().toNanos();
    bytesUploaded = profile.bytesUploaded();
    bytesDownloaded = profile.bytesDownloaded();
    commit();
  }
}

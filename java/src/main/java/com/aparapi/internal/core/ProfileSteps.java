package com.aparapi.internal.core;

import com.aparapi.ProfileInfo;
import java.util.ArrayList;
import java.util.List;
import org.jvm2spirv.core.LaunchProfile;

/** Presents a launch as Aparapi's list of steps. */
public final class ProfileSteps {
  private static final int READ = 0;
  private static final int EXECUTE = 1;
  private static final int WRITE = 2;

  private ProfileSteps() {}

  /** The upload, the kernel and the download, end to end from that {@code nanoTime}. */
  public static List<ProfileInfo> of(LaunchProfile launch, long start) {
    long upload = start + launch.compileNanos();
    long run = upload + launch.uploadNanos();
    long download = run + launch.kernelNanos();
    List<ProfileInfo> steps = new ArrayList<>();
    if (launch.bytesUploaded() > 0) {
      steps.add(new ProfileInfo("arrays", WRITE, upload, run, upload, upload));
    }
    steps.add(new ProfileInfo(null, EXECUTE, run, download, run, run));
    if (launch.bytesDownloaded() > 0) {
      steps.add(
          new ProfileInfo(
              "arrays", READ, download, download + launch.downloadNanos(), download, download));
    }
    return steps;
  }
}

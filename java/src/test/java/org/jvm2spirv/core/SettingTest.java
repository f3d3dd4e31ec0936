package org.jvm2spirv.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class SettingTest {
  private static void with(Setting setting, String value, Runnable body) {
    String before = System.setProperty(setting.property(), value);
    try {
      body.run();
    } finally {
      if (before == null) {
        System.clearProperty(setting.property());
      } else {
        System.setProperty(setting.property(), before);
      }
    }
  }

  @Test
  void everySettingIsDocumented() throws IOException {
    String page =
        Files.readString(Path.of(System.getProperty("jvm2spirv.root"), "docs/settings.md"));
    for (Setting setting : Setting.values()) {
      assertTrue(page.contains("| `" + setting.property() + "` |"), setting.property());
    }
  }

  @Test
  void aBadValueNamesTheSetting() {
    with(Setting.CHECKS, "OFF", () -> assertTrue(Setting.CHECKS.is("off")));
    with(
        Setting.CHECKS,
        "no",
        () ->
            assertEquals(
                "-Djvm2spirv.checks=no is not valid: expected on or off",
                assertThrows(IllegalArgumentException.class, Setting.CHECKS::text).getMessage()));
    with(
        Setting.POOL_ROWS,
        "-1",
        () -> assertThrows(IllegalArgumentException.class, Setting.POOL_ROWS::count));
  }

  @Test
  void aDeviceIsChosenByItsNameOrItsPlatform() {
    ComputeDevice device = Devices.best();
    for (String name : List.of(device.name(), device.platform().name())) {
      with(
          Setting.DEVICE,
          name.toUpperCase(Locale.ROOT),
          () -> assertTrue(Devices.ranked().contains(device)));
    }
    with(
        Setting.DEVICE,
        "no such device",
        () -> {
          String message = assertThrows(KernelRefusedException.class, Devices::best).getMessage();
          assertTrue(
              message.contains("no such device") && message.contains(device.name()), message);
        });
  }

  @Test
  void fallingBackWarnsOnceForEachClassOrThrows() {
    KernelRefusedException refusal = new KernelRefusedException("the reason");
    List<String> warnings = new ArrayList<>();
    Logger logger = Logger.getLogger(Fallback.LOGGER);
    logger.setFilter(entry -> !warnings.add(entry.getMessage()));
    with(
        Setting.FALLBACK,
        "warn",
        () -> {
          Fallback.permit(SettingTest.class, refusal);
          Fallback.permit(SettingTest.class, refusal);
        });
    logger.setFilter(null);
    assertEquals(1, warnings.size());
    assertTrue(warnings.get(0).contains("SettingTest") && warnings.get(0).contains("the reason"));
    with(
        Setting.FALLBACK,
        "never",
        () ->
            assertSame(
                refusal,
                assertThrows(
                    RuntimeException.class, () -> Fallback.permit(SettingTest.class, refusal))));
  }
}

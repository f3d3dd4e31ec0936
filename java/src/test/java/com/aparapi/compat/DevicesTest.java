package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Kernel.EXECUTION_MODE;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelManagers;
import com.aparapi.internal.opencl.OpenCLLoader;
import com.aparapi.internal.opencl.OpenCLPlatform;
import com.aparapi.internal.util.OpenCLUtil;
import com.aparapi.natives.NativeLoader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FreshManager.class)
class DevicesTest {
  private final Numbering kernel = new Numbering();

  @AfterEach
  void forgetTheConfigurator() {
    OpenCLDevice.setConfigurator(null);
    OpenCLPlatform.getUncachedOpenCLPlatforms();
  }

  @Test
  void describesEachDevice() {
    OpenCLDevice best = Target.openCl();
    assertTrue(best.getMaxComputeUnits() > 0 && best.getLocalMemSize() > 0);
    assertTrue(
        best.getGlobalMemSize() >= best.getMaxMemAllocSize() && best.getMaxMemAllocSize() > 0);
    assertTrue(
        best.getMaxWorkGroupSize() >= best.getMaxWorkItemSize()[2]
            && best.getMaxWorkItemSize()[2] > 0);
    assertTrue(best.toString().contains(best.getName()));
    assertTrue(best.getShortDescription().endsWith("<" + best.getType() + ">"));
    assertTrue(best.getOpenCLPlatform().getVersion().startsWith("OpenCL"));
    assertTrue(best.getOpenCLPlatform().getDevices().contains(best));
    assertTrue(OpenCLPlatform.getPlatforms().contains(best.getOpenCLPlatform()));
  }

  @Test
  void saysThatOpenClIsThere() throws IOException {
    NativeLoader.load();
    assertTrue(OpenCLLoader.isOpenCLAvailable());
    assertTrue(OpenCLUtil.getOpenCLPlatforms().get(0).getOpenCLDevices().size() > 0);
  }

  @Test
  void findsDevicesInEachOfTheOldWays() {
    OpenCLDevice best = Target.openCl();
    List<OpenCLDevice> all = OpenCLDevice.listDevices(null);
    assertEquals(best, Device.first(best.getType()));
    assertEquals(best, OpenCLDevice.select(device -> device.equals(best) ? device : null));
    assertEquals(all.get(all.size() - 1), OpenCLDevice.select((first, second) -> second));
    assertNull(OpenCLDevice.select((first, second) -> first, Device.TYPE.JTP));
    assertSame(JavaDevice.THREAD_POOL, Device.first(Device.TYPE.JTP));
    assertNull(Device.first(Device.TYPE.SEQ));
    assertThrows(UnsupportedOperationException.class, Device::bestACC);
    assertTrue(best.compareTo(JavaDevice.THREAD_POOL) < 0);
    assertEquals(best, new OpenCLDevice(null, best.getDeviceId(), Device.TYPE.UNKNOWN));
  }

  @Test
  void anUncachedListingConfiguresFreshDevicesOnce() {
    List<OpenCLDevice> before = OpenCLDevice.listDevices(null);
    List<OpenCLDevice> configured = new ArrayList<>();
    OpenCLDevice.setConfigurator(
        device -> {
          configured.add(device);
          device.setName("renamed");
          device.configure();
        });
    OpenCLPlatform.getUncachedOpenCLPlatforms();
    List<OpenCLDevice> after = OpenCLDevice.listDevices(null);
    assertEquals(before, configured);
    assertNotSame(before.get(0), after.get(0));
    assertEquals("renamed", after.get(0).getName());

    OpenCLDevice.setConfigurator(device -> Integer.parseInt("x"));
    assertThrows(
        NumberFormatException.class, new OpenCLDevice(null, 101, Device.TYPE.CPU)::configure);
  }

  @Test
  void theDefaultOrderEndsInJava() {
    List<Device> devices =
        KernelManager.instance().getDefaultPreferences().getPreferredDevices(null);
    assertEquals(
        List.of(JavaDevice.ALTERNATIVE_ALGORITHM, JavaDevice.THREAD_POOL),
        devices.subList(devices.size() - 2, devices.size()));
    assertTrue(
        kernel
            .toString()
            .startsWith("Numbering, devices={" + Target.openCl().getShortDescription()));
  }

  @Test
  void aManagerChoosesTheDevice() {
    assertRunsOn(Target.openCl());
    assertTrue(kernel.isRunningCL());
    KernelManager.setKernelManager(KernelManagers.JTP_ONLY);
    assertRunsOn(JavaDevice.THREAD_POOL);
    assertFalse(kernel.isRunningCL());
    KernelManager.setKernelManager(KernelManagers.SEQUENTIAL_ONLY);
    assertRunsOn(JavaDevice.SEQUENTIAL);
  }

  @Test
  void preferencesAreKeptForEachClass() {
    KernelManager.instance()
        .setPreferredDevices(new Numbering(), new LinkedHashSet<>(List.of(JavaDevice.SEQUENTIAL)));
    assertRunsOn(JavaDevice.SEQUENTIAL);
    assertEquals(Target.openCl(), new Numbering() {}.getTargetDevice());
    assertThrows(AssertionError.class, () -> kernel.execute(Target.openCl().createRange(8)));
    assertSame(
        KernelManager.sharedKernelInstance(Numbering.class),
        KernelManager.sharedKernelInstance(Numbering.class));
  }

  @Test
  void aKernelMayDeclineDevices() {
    Numbering choosy =
        new Numbering() {
          @Override
          public boolean isAllowDevice(Device device) {
            return device.getType() == Device.TYPE.JTP;
          }
        };
    assertSame(JavaDevice.THREAD_POOL, choosy.execute(8).getTargetDevice());
    assertArrayEquals(Numbering.EXPECTED, choosy.out);
  }

  @Test
  void modesAreTriedInTheOrderGiven() {
    assertEquals(EXECUTION_MODE.AUTO, kernel.execute(8).getExecutionMode());
    assertFalse(kernel.hasNextExecutionMode());
    kernel.addExecutionModes(EXECUTION_MODE.CPU, EXECUTION_MODE.SEQ);
    kernel.tryNextExecutionMode();
    assertEquals(EXECUTION_MODE.CPU, kernel.getExecutionMode());
    kernel.tryNextExecutionMode();
    assertFalse(kernel.hasNextExecutionMode());
    assertRunsOn(JavaDevice.SEQUENTIAL);
    kernel.setFallbackExecutionMode();
    assertRunsOn(JavaDevice.THREAD_POOL);
  }

  @Test
  void aModeWithNoDeviceTakesAnotherAndSaysWhich() {
    assertEquals(List.of(), OpenCLDevice.listDevices(Device.TYPE.ACC));
    kernel.setExecutionMode(EXECUTION_MODE.ACC);
    assertRunsOn(Target.openCl());
    assertEquals(Target.openCl().getType().name(), kernel.getExecutionMode().name());
    kernel.setExecutionModeWithoutFallback(EXECUTION_MODE.ACC);
    assertTrue(
        assertThrows(RuntimeException.class, () -> kernel.execute(8)).getMessage().contains("ACC"));
  }

  private void assertRunsOn(Device device) {
    assertEquals(device, kernel.getTargetDevice());
    kernel.out[7] = 0;
    assertEquals(device, kernel.execute(8).getTargetDevice());
    assertArrayEquals(Numbering.EXPECTED, kernel.out);
    assertNotNull(kernel.getProfileReportLastThread(device));
  }
}

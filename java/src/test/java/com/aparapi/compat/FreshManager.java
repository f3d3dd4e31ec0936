package com.aparapi.compat;

import com.aparapi.internal.kernel.KernelManager;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts each test with default preferences and empty profiles, and leaves them so. */
final class FreshManager implements BeforeEachCallback, AfterEachCallback {
  @Override
  public void beforeEach(ExtensionContext context) {
    KernelManager.setKernelManager(new KernelManager() {});
  }

  @Override
  public void afterEach(ExtensionContext context) {
    beforeEach(context);
  }
}

package com.aparapi;

import java.lang.reflect.Field;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jvm2spirv.core.Fallback;

/** The {@code com.aparapi.*} system properties, read once. docs/migrating.md describes them. */
public class Config {
  private static final String PREFIX = "com.aparapi.";

  public static final String executionMode = System.getProperty("com.aparapi.executionMode");
  public static final boolean enableExecutionModeReporting = flag("enableExecutionModeReporting");
  public static final boolean enableShowGeneratedOpenCL = flag("enableShowGeneratedOpenCL");
  public static final boolean enableProfiling = flag("enableProfiling");
  public static final boolean enableProfilingCSV = flag("enableProfilingCSV");
  public static final boolean enableVerboseJNI = flag("enableVerboseJNI");
  public static final boolean enableVerboseJNIOpenCLResourceTracking =
      flag("enableVerboseJNIOpenCLResourceTracking");
  public static final boolean dumpProfilesOnExit = flag("dumpProfilesOnExit");
  public static final boolean dumpProfileOnExecution = flag("dumpProfileOnExecution");
  public static final boolean dumpFlags = flag("dumpFlags");

  // The rest have no effect.

  public static final boolean useAgent = flag("useAgent");
  public static final boolean disableUnsafe = flag("disableUnsafe");
  public static final boolean enableAtomic32 = flag("enableAtomic32");
  public static final boolean enableAtomic64 = flag("enableAtomic64");
  public static final boolean enableByteWrites = flag("enableByteWrites");
  public static final boolean enableDoubles = flag("enableDoubles");
  public static final boolean verboseComparitor = flag("verboseComparitor");
  public static final boolean enableGETSTATIC = true;
  public static final boolean enablePUTFIELD = flag("enable.PUTFIELD");
  public static final boolean enablePUTSTATIC = flag("enable.PUTSTATIC");
  public static final boolean enableINVOKEINTERFACE = flag("enable.INVOKEINTERFACE");
  public static final boolean enableMONITOR = flag("enable.MONITOR");
  public static final boolean enableNEW = flag("enable.NEW");
  public static final boolean enableATHROW = flag("enable.ATHROW");
  public static final boolean enableARRAYLENGTH = flag("enable.ARRAYLENGTH");
  public static final boolean enableSWITCH = flag("enable.SWITCH");
  public static final boolean enableARETURN = !flag("disable.ARETURN");
  public static final boolean enableARRAY = !flag("disable.ARRAY");
  public static final boolean enableMETHODARRAYPASSING = !flag("disable.METHODARRAYPASSING");
  public static final boolean enableInstructionDecodeViewer = flag("enableInstructionDecodeViewer");
  public static boolean enableShowFakeLocalVariableTable = flag("enableShowFakeLocalVariableTable");
  public static String instructionListenerClassName =
      System.getProperty("com.aparapi.instructionListenerClass");

  /** Held because the logging system forgets the level of a logger that nobody holds. */
  private static final Logger LOGGER = applyLogLevel(System.getProperty(getLoggerName()));

  static {
    if (dumpFlags) {
      printFlags();
    }
  }

  public Config() {}

  /** The name of the property that sets the log level, and of a logger for programs to use. */
  public static String getLoggerName() {
    return "com.aparapi.logLevel";
  }

  private static boolean flag(String name) {
    return Boolean.getBoolean(PREFIX.concat(name));
  }

  private static Logger applyLogLevel(String level) {
    if (level == null) {
      return null;
    }
    Logger logger = Logger.getLogger(Fallback.LOGGER);
    try {
      logger.setLevel(Level.parse(level));
    } catch (IllegalArgumentException e) {
      logger.warning("-D" + getLoggerName() + "=" + level + " is not a level, and is ignored");
    }
    return logger;
  }

  private static void printFlags() {
    System.out.println(getLoggerName() + "=" + (LOGGER == null ? null : LOGGER.getLevel()));
    for (Field field : Config.class.getFields()) {
      try {
        System.out.println(PREFIX + field.getName() + "=" + field.get(null));
      } catch (IllegalAccessException e) {
        throw new AssertionError("the field is public", e);
      }
    }
  }
}

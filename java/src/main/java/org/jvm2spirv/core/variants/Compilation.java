package org.jvm2spirv.core.variants;

import java.util.Map;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.Setting;
import org.jvm2spirv.core.StructStorage;
import org.jvm2spirv.core.jni.CompilerBugException;
import org.jvm2spirv.core.jni.DiagnosticException;
import org.jvm2spirv.core.jni.KernelSource;
import org.jvm2spirv.core.jni.NativeException;
import org.jvm2spirv.core.jni.Program;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.reflect.ClassCatalog;
import org.jvm2spirv.core.shape.Reach;
import org.jvm2spirv.core.shape.Shape;

/** One run of the compiler, whose questions it answers from a live kernel object. */
final class Compilation implements KernelSource {
  private static final String KERNEL_ALONE = "{\"steps\":[{}]}";

  private final Object kernel;
  private final ClassCatalog catalog = new ClassCatalog();
  private Shape lastAnswer;

  private Compilation(Object kernel) {
    this.kernel = kernel;
  }

  /**
   * Compiles the kernel. A refusal that the same shape would meet again is a variant too.
   *
   * @throws KernelRefusedException for a fault that may pass, such as a driver's
   */
  static Variant run(Object kernel, Target target) {
    return new Compilation(kernel).compile(target);
  }

  @Override
  public byte[] classBytes(String internalName) {
    return catalog.bytesOf(internalName);
  }

  @Override
  public String describe(String reach) {
    lastAnswer = new Reach(JsonObject.parse(reach), catalog).describe(kernel);
    return lastAnswer.toJson();
  }

  private Variant compile(Target target) {
    Program.Request request =
        new Program.Request(
            catalog.nameOf(kernel.getClass()),
            target.method(),
            target.fastMath(),
            target.checks(),
            Setting.CACHE.text());
    try {
      return accepted(target, Program.compile(target.device().driver(), request, this));
    } catch (DiagnosticException | CompilerBugException e) {
      if (lastAnswer == null) {
        describe(KERNEL_ALONE);
      }
      return new Variant(
          target, catalog, lastAnswer, new JsonObject(Map.of()), null, e.getMessage());
    } catch (NativeException e) {
      throw new KernelRefusedException(e.getMessage(), e);
    }
  }

  private Variant accepted(Target target, Program program) {
    JsonObject description = JsonObject.parse(program.interfaceJson());
    Reach reach = new Reach(description.object("reach"), catalog);
    Shape shape = Shape.parse(description.object("shape"), reach);
    Variant variant = new Variant(target, catalog, shape, description, program, null);
    if (!description.list("structs").isEmpty()) {
      verifyStructs(variant, description);
    }
    return variant;
  }

  /** Host and compiler each lay out a struct, and a difference would corrupt the data silently. */
  private void verifyStructs(Variant variant, JsonObject description) {
    Object[] objects = new Object[variant.shape().size()];
    variant.check().read(kernel, objects);
    for (JsonObject struct : description.objects("structs")) {
      for (Object object : objects) {
        if (object instanceof StructStorage storage
            && storage.elementClass() == catalog.find(struct.text("class"))) {
          storage.verify(struct.list("members"));
        }
      }
    }
  }
}

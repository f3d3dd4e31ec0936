package org.jvm2spirv.fuzz;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Gives each native method of a class the code in its {@code Assembly} annotation. */
final class Assembler extends ClassVisitor {
  private final ClassWriter writer;

  private Assembler(ClassWriter writer) {
    super(Opcodes.ASM9, writer);
    this.writer = writer;
  }

  /** Other methods are copied byte for byte. */
  static byte[] assemble(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    Assembler assembler = new Assembler(new ClassWriter(reader, ClassWriter.COMPUTE_FRAMES));
    reader.accept(assembler, 0);
    return assembler.writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor method =
        super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions);
    if ((access & Opcodes.ACC_NATIVE) == 0) {
      return method;
    }
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        return new AnnotationVisitor(Opcodes.ASM9) {
          @Override
          public void visit(String key, Object code) {
            write(method, List.of(code.toString().strip().split(" +")).iterator());
          }
        };
      }
    };
  }

  private static void write(MethodVisitor method, Iterator<String> words) {
    Map<String, Label> labels = new HashMap<>();
    method.visitCode();
    while (words.hasNext()) {
      String word = words.next();
      if (word.endsWith(":")) {
        method.visitLabel(labels.computeIfAbsent(word, name -> new Label()));
      } else if (word.startsWith("if") || word.startsWith("goto")) {
        Label target = labels.computeIfAbsent(words.next() + ":", name -> new Label());
        method.visitJumpInsn(Bytecodes.opcode(word), target);
      } else {
        writeInstruction(method, word, words);
      }
    }
    method.visitMaxs(0, 0);
    method.visitEnd();
  }

  private static void writeInstruction(MethodVisitor method, String name, Iterator<String> words) {
    int opcode = Bytecodes.opcode(name);
    if (name.matches(".(load|store)")) {
      method.visitVarInsn(opcode, Integer.parseInt(words.next()));
    } else if (opcode == Opcodes.IINC) {
      method.visitIincInsn(Integer.parseInt(words.next()), Integer.parseInt(words.next()));
    } else if (opcode == Opcodes.BIPUSH) {
      method.visitIntInsn(opcode, Integer.parseInt(words.next()));
    } else {
      method.visitInsn(opcode);
    }
  }
}

package org.jvm2spirv.fuzz;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.util.Printer;

/** Lists a class file's instructions as they are encoded, which ASM's visitors do not. */
final class Bytecodes {
  private static final List<String> NAMES =
      Stream.concat(Stream.of(Printer.OPCODES), Stream.of("goto_w", "jsr_w"))
          .map(name -> name.toLowerCase(Locale.ROOT))
          .toList();

  private static final Set<String> REFUSED =
      Set.of("jsr", "jsr_w", "ret", "monitorenter", "monitorexit");

  private static final int[] LENGTHS = NAMES.stream().mapToInt(Bytecodes::fixedLength).toArray();

  private final ClassReader reader;
  private final Consumer<String> sink;

  private Bytecodes(ClassReader reader, Consumer<String> sink) {
    this.reader = reader;
    this.sink = sink;
  }

  static int opcode(String name) {
    int opcode = NAMES.indexOf(name);
    if (opcode < 0) {
      throw new IllegalArgumentException("no instruction is named " + name);
    }
    return opcode;
  }

  /** The instructions that can run on a device. */
  static List<String> supported() {
    return NAMES.stream().filter(name -> !REFUSED.contains(name)).toList();
  }

  /** Reports the instructions of the methods, leaving out the initialisers, which the host runs. */
  static void forEach(byte[] classFile, Consumer<String> sink) {
    ClassReader reader = new ClassReader(classFile);
    Bytecodes walker = new Bytecodes(reader, sink);
    int interfaces = reader.header + 6;
    int fields = interfaces + 2 + 2 * reader.readUnsignedShort(interfaces);
    walker.walkMembers(walker.walkMembers(fields));
  }

  /** Walks the table of fields or of methods, and returns its end. */
  private int walkMembers(int start) {
    char[] buffer = new char[reader.getMaxStringLength()];
    int at = start + 2;
    for (int members = reader.readUnsignedShort(start); members > 0; members--) {
      boolean initialiser = reader.readUTF8(at + 2, buffer).startsWith("<");
      int attributes = reader.readUnsignedShort(at + 6);
      for (at += 8; attributes > 0; attributes--) {
        if (!initialiser && reader.readUTF8(at, buffer).equals("Code")) {
          walkCode(at + 14, reader.readInt(at + 10));
        }
        at += 6 + reader.readInt(at + 2);
      }
    }
    return at;
  }

  private void walkCode(int code, int length) {
    for (int pc = 0; pc < length; pc = next(code, pc)) {
      sink.accept(NAMES.get(reader.readByte(code + pc)));
    }
  }

  private int next(int code, int pc) {
    int opcode = reader.readByte(code + pc);
    int table = (pc + 4) & ~3;
    return switch (NAMES.get(opcode)) {
      case "tableswitch" ->
          table + 16 + 4 * (reader.readInt(code + table + 8) - reader.readInt(code + table + 4));
      case "lookupswitch" -> table + 8 + 8 * reader.readInt(code + table + 4);
      case "wide" -> pc + (reader.readByte(code + pc + 1) == Opcodes.IINC ? 6 : 4);
      default -> pc + LENGTHS[opcode];
    };
  }

  private static int fixedLength(String name) {
    if (name.matches("invoke(interface|dynamic)|goto_w|jsr_w")) {
      return 5;
    }
    if (name.equals("multianewarray")) {
      return 4;
    }
    if (name.matches(
        "sipush|ldc2?_w|iinc|if.*|goto|jsr|(get|put|invoke).*|new|anewarray|checkcast|instanceof")) {
      return 3;
    }
    return name.matches("bipush|ldc|.load|.store|ret|newarray") ? 2 : 1;
  }
}

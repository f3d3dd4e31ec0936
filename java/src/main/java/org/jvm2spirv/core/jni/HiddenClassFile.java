package org.jvm2spirv.core.jni;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.TreeMap;

/** Writes a class file from a hidden class's constant pool and code, and from reflection. */
final class HiddenClassFile {
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int JAVA_17 = 61;

  /** The bytes that follow each tag of the constant pool. */
  private static final int[] ENTRY_SIZES = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  /** JVMTI does not give the stack's depth. A lambda pushes a call's arguments and little more. */
  private static final int MAX_STACK = 260;

  private final Class<?> hidden;
  private final String alias;
  private final ByteArrayOutputStream poolBytes = new ByteArrayOutputStream();
  private final DataOutputStream pool = new DataOutputStream(poolBytes);
  private final ByteArrayOutputStream bodyBytes = new ByteArrayOutputStream();
  private final DataOutputStream body = new DataOutputStream(bodyBytes);
  private int poolCount;

  HiddenClassFile(Class<?> hidden, String alias) {
    this.hidden = hidden;
    this.alias = alias;
  }

  byte[] toBytes() {
    try {
      copyPool();
      writeHeader();
      writeFields();
      writeMethods();
      body.writeShort(0);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream file = new DataOutputStream(bytes);
      file.writeInt(0xcafebabe);
      file.writeInt(JAVA_17);
      file.writeShort(poolCount);
      poolBytes.writeTo(file);
      bodyBytes.writeTo(file);
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The pool names the class both as it was defined and with the suffix that the JVM added. */
  private void copyPool() throws IOException {
    String name = hidden.getName();
    String defined = name.substring(0, name.indexOf('/')).replace('.', '/');
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(Native.constantPool(hidden)));
    int count = in.readUnsignedShort();
    for (poolCount = 1; poolCount < count; poolCount++) {
      int tag = in.readUnsignedByte();
      pool.writeByte(tag);
      if (tag == UTF8) {
        String text = in.readUTF();
        pool.writeUTF(text.equals(defined) || text.startsWith(defined + "+0x") ? alias : text);
      } else {
        pool.write(in.readNBytes(ENTRY_SIZES[tag]));
        poolCount += tag == LONG || tag == DOUBLE ? 1 : 0;
      }
    }
  }

  private void writeHeader() throws IOException {
    body.writeShort(Modifier.FINAL);
    body.writeShort(addClass(alias));
    body.writeShort(addClass(hidden.getSuperclass().getName()));
    Class<?>[] interfaces = hidden.getInterfaces();
    body.writeShort(interfaces.length);
    for (Class<?> type : interfaces) {
      body.writeShort(addClass(type.getName()));
    }
  }

  private void writeFields() throws IOException {
    Field[] fields = hidden.getDeclaredFields();
    body.writeShort(fields.length);
    for (Field field : fields) {
      writeMember(field.getModifiers(), field.getName(), field.getType().descriptorString());
      body.writeShort(0);
    }
  }

  /** Reflection's order changes from run to run, and the bytes are a cache key, so this sorts. */
  private void writeMethods() throws IOException {
    Map<String, Method> methods = new TreeMap<>();
    for (Method method : hidden.getDeclaredMethods()) {
      if ((method.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0) {
        methods.put(method.getName() + descriptor(method), method);
      }
    }
    body.writeShort(methods.size());
    for (Method method : methods.values()) {
      writeMember(method.getModifiers(), method.getName(), descriptor(method));
      body.writeShort(1);
      writeCode(Native.methodCode(method));
    }
  }

  private void writeCode(byte[] localsAndCode) throws IOException {
    int length = localsAndCode.length - Short.BYTES;
    body.writeShort(addText("Code"));
    body.writeInt(length + 12);
    body.writeShort(MAX_STACK);
    body.write(localsAndCode, 0, Short.BYTES);
    body.writeInt(length);
    body.write(localsAndCode, Short.BYTES, length);
    body.writeShort(0);
    body.writeShort(0);
  }

  private void writeMember(int modifiers, String name, String descriptor) throws IOException {
    body.writeShort(modifiers);
    body.writeShort(addText(name));
    body.writeShort(addText(descriptor));
  }

  private static String descriptor(Method method) {
    StringBuilder text = new StringBuilder("(");
    for (Class<?> parameter : method.getParameterTypes()) {
      text.append(parameter.descriptorString());
    }
    return text.append(')').append(method.getReturnType().descriptorString()).toString();
  }

  private int addText(String text) throws IOException {
    pool.writeByte(UTF8);
    pool.writeUTF(text);
    return poolCount++;
  }

  private int addClass(String name) throws IOException {
    int text = addText(name.replace('.', '/'));
    pool.writeByte(CLASS);
    pool.writeShort(text);
    return poolCount++;
  }
}

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/** Prints the JVM's message for the NullPointerException of each public method. */
class Nulls {
  static Nulls shared;
  static int zero;
  Nulls self = this;
  Nulls next;
  Nulls[] many = new Nulls[400];
  int[] ints;
  int[] indices = {0};
  short[] shorts = {0};
  long wide;
  int[][][][][][][] deep = new int[1][1][1][1][1][1][];

  public static void main(String[] arguments) throws ReflectiveOperationException {
    for (Method method : Nulls.class.getMethods()) {
      if (method.getDeclaringClass() != Nulls.class || method.getName().equals("main")) {
        continue;
      }
      Class<?>[] types = method.getParameterTypes();
      Object[] values = new Object[types.length];
      for (int i = 0; i < types.length; i++) {
        values[i] = Array.get(Array.newInstance(types[i], 1), 0);
      }
      try {
        method.invoke(new Nulls(), values);
      } catch (InvocationTargetException e) {
        System.out.println(method.getName() + " " + e.getCause().getMessage());
      }
    }
  }

  Nulls find(long key, Object any, String[] names, StringBuilder text, Integer boxed) {
    return null;
  }

  static int index() {
    return 0;
  }

  public int loadInt(int[] a) {
    return a[0];
  }

  public void storeInt(int[] a, int value) {
    a[0] = value;
  }

  public long loadLong(long[] a) {
    return a[0];
  }

  public void storeLong(long[] a, long value) {
    a[0] = value;
  }

  public float loadFloat(float[] a) {
    return a[0];
  }

  public void storeFloat(float[] a, float value) {
    a[0] = value;
  }

  public double loadDouble(double[] a) {
    return a[0];
  }

  public void storeDouble(double[] a, double value) {
    a[0] = value;
  }

  public boolean loadBoolean(boolean[] a) {
    return a[0];
  }

  public void storeBoolean(boolean[] a, boolean value) {
    a[0] = value;
  }

  public char loadChar(char[] a) {
    return a[0];
  }

  public void storeChar(char[] a, char value) {
    a[0] = value;
  }

  public short loadShort(short[] a) {
    return a[0];
  }

  public void storeShort(short[] a, short value) {
    a[0] = value;
  }

  public Object loadObject(Object[] a) {
    return a[0];
  }

  public void storeObject(Object[] a, Object value) {
    a[0] = value;
  }

  public int length() {
    return ints.length;
  }

  public void thrown(RuntimeException e) {
    throw e;
  }

  public void locked(Object o) {
    synchronized (o) {
      zero = 0;
    }
  }

  public long field() {
    return next.wide;
  }

  public void assign() {
    self.next.wide = 1;
  }

  public void compound() {
    next.wide++;
  }

  public void compoundElement(long[] a) {
    a[0] += 2;
  }

  public long staticField() {
    return shared.wide;
  }

  public void call() {
    next.find(0, null, null, null, null);
  }

  public int callInterface(List<String> list) {
    return list.size();
  }

  public int callString(String s) {
    return s.length();
  }

  public int callBuilder(StringBuilder s) {
    return s.length();
  }

  public Object callOnArray() {
    return ints.clone();
  }

  public int unbox(Integer boxed) {
    return boxed;
  }

  public long result() {
    return find(0, null, null, null, null).wide;
  }

  public int fieldOfResult() {
    return List.of(this).get(0).ints[0];
  }

  public long longChain() {
    return self.self.self.self.self.self.next.wide;
  }

  public int deepArray() {
    return deep[0][0][0][0][0][0][0];
  }

  public long byteIndex() {
    return many[100].wide;
  }

  public long shortIndex() {
    return many[300].wide;
  }

  public long localIndex(int i) {
    return many[i].wide;
  }

  public long computedIndex(int i) {
    return many[i + 1].wide;
  }

  public long fieldIndex() {
    return many[zero].wide;
  }

  public long callIndex() {
    return many[index()].wide;
  }

  public long elementIndex() {
    return many[indices[indices[0]]].wide;
  }

  public long narrowIndex() {
    return many[shorts[0]].wide;
  }

  public long incrementedIndex(int i) {
    i++;
    return many[i].wide;
  }

  public long cast(Object o) {
    return ((Nulls) o).wide;
  }

  public long literal() {
    return ((Nulls) null).wide;
  }

  public long merged(boolean b) {
    return (b ? next : shared).wide;
  }

  public long mergedHolder(boolean b) {
    return (b ? self : this).next.wide;
  }

  public long fresh() {
    return new Nulls().next.wide;
  }

  public long freshArray() {
    return (new Nulls[1])[0].wide;
  }

  public long local() {
    Nulls n = next;
    return n.wide;
  }

  public static long afterWide(double d, long l, Nulls n) {
    return n.wide;
  }

  public long reassigned(Nulls n) {
    n = next;
    return n.wide;
  }

  public long assignedOnFirstPath(Nulls n, boolean b) {
    if (b) {
      n = next;
    } else {
      zero = 0;
    }
    return n.wide;
  }

  public long assignedOnSecondPath(Nulls n, boolean b) {
    if (b) {
      zero = 0;
    } else {
      n = next;
    }
    return n.wide;
  }

  public long assignedIfTaken(Nulls n, boolean b) {
    if (b) {
      n = next;
    }
    return n.wide;
  }

  public void assignedLater(Nulls n) {
    for (int i = 0; i < 2; i++) {
      n.wide = 1;
      n = next;
    }
  }

  public long assignedInLoop(Nulls n) {
    for (int i = 0; i < 2; i++) {
      n = next;
    }
    return n.wide;
  }

  public long inHandler(Nulls n) {
    n = next;
    try {
      return 1 / zero;
    } catch (ArithmeticException e) {
      return n.wide;
    }
  }

  public long inSwitch(Nulls n, int k) {
    switch (k) {
      case 1:
        return 1;
      case 2:
        n = next;
        break;
      default:
        zero = 0;
    }
    return n.wide;
  }

  public void forEach() {
    for (int i : ints) {
      zero = i;
    }
  }

  public long assignedInPlace(Nulls n) {
    return (n = next).wide;
  }

  public long indexAssignsArray(Nulls[] a) {
    return a[(a = many).length].wide;
  }
}

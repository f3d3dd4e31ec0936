package org.jvm2spirv;

import java.util.Objects;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;
import org.jvm2spirv.core.structs.Scalar;

/**
 * One scalar of every element of a {@link StructArray}, read and written in place with no object
 * made. Only the accessors of its own type work; the others throw {@link ClassCastException}.
 */
public final class StructMember {
  private final Memory column;
  private final Scalar type;
  private final long first;
  private final int stride;
  private final long length;

  StructMember(Memory column, Scalar type, long first, int stride, long length) {
    this.column = column;
    this.type = type;
    this.first = first;
    this.stride = stride;
    this.length = length;
  }

  /** Reads it in one element. */
  public boolean getBoolean(long index) {
    return Portable.loadByte(column, address(Scalar.BOOLEAN, index)) != 0;
  }

  /** Writes it in one element. */
  public void setBoolean(long index, boolean value) {
    Portable.storeByte(column, address(Scalar.BOOLEAN, index), (byte) (value ? 1 : 0));
  }

  /** Reads it in one element. */
  public byte getByte(long index) {
    return Portable.loadByte(column, address(Scalar.BYTE, index));
  }

  /** Writes it in one element. */
  public void setByte(long index, byte value) {
    Portable.storeByte(column, address(Scalar.BYTE, index), value);
  }

  /** Reads it in one element. */
  public char getChar(long index) {
    return Portable.loadChar(column, address(Scalar.CHAR, index));
  }

  /** Writes it in one element. */
  public void setChar(long index, char value) {
    Portable.storeChar(column, address(Scalar.CHAR, index), value);
  }

  /** Reads it in one element. */
  public short getShort(long index) {
    return Portable.loadShort(column, address(Scalar.SHORT, index));
  }

  /** Writes it in one element. */
  public void setShort(long index, short value) {
    Portable.storeShort(column, address(Scalar.SHORT, index), value);
  }

  /** Reads it in one element. */
  public int getInt(long index) {
    return Portable.loadInt(column, address(Scalar.INT, index));
  }

  /** Writes it in one element. */
  public void setInt(long index, int value) {
    Portable.storeInt(column, address(Scalar.INT, index), value);
  }

  /** Reads it in one element. */
  public long getLong(long index) {
    return Portable.loadLong(column, address(Scalar.LONG, index));
  }

  /** Writes it in one element. */
  public void setLong(long index, long value) {
    Portable.storeLong(column, address(Scalar.LONG, index), value);
  }

  /** Reads it in one element. */
  public float getFloat(long index) {
    return Portable.loadFloat(column, address(Scalar.FLOAT, index));
  }

  /** Writes it in one element. */
  public void setFloat(long index, float value) {
    Portable.storeFloat(column, address(Scalar.FLOAT, index), value);
  }

  /** Reads it in one element. */
  public double getDouble(long index) {
    return Portable.loadDouble(column, address(Scalar.DOUBLE, index));
  }

  /** Writes it in one element. */
  public void setDouble(long index, double value) {
    Portable.storeDouble(column, address(Scalar.DOUBLE, index), value);
  }

  private long address(Scalar expected, long index) {
    if (type != expected) {
      throw new ClassCastException("the member is of another primitive type");
    }
    return first + Objects.checkIndex(index, length) * stride;
  }
}

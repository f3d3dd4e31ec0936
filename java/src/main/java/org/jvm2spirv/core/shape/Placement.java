package org.jvm2spirv.core.shape;

import org.jvm2spirv.core.tables.DenseArray;
import org.jvm2spirv.core.tables.References;
import org.jvm2spirv.core.tables.Tables;

/** Where a survey put the object of one step. */
final class Placement {
  final Object object;
  final Step step;
  final Found found = new Found();

  // These gather the flags of all steps that reach the object.
  boolean usesElements;
  boolean rearranged;
  boolean tabled;

  /** Of a row. */
  int handle = Tables.UNKNOWN;

  /** Of an array whose elements are in the tables. */
  References elements;

  /** Of a dense array. */
  DenseArray dense;

  Placement(Object object, Step step) {
    this.object = object;
    this.step = step;
  }

  void addFlags(Step other) {
    usesElements |= other.elements && object instanceof Object[];
    rearranged |= other.rearranged;
    tabled |= other.tabled;
  }

  boolean isGlobal() {
    return step.space == Step.Space.GLOBAL;
  }

  /** Whether the two objects could change places with no change to the shape or the tables. */
  boolean hasRoleOf(Placement other) {
    return step.space == other.step.space
        && step.constant == other.step.constant
        && usesElements == other.usesElements
        && found.agreesWith(other.found);
  }
}

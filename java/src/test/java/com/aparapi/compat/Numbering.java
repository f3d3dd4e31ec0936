package com.aparapi.compat;

import com.aparapi.Kernel;

/** Gives each of eight elements its number, from 1. */
class Numbering extends Kernel {
  static final int[] EXPECTED = {1, 2, 3, 4, 5, 6, 7, 8};

  final int[] out = new int[8];

  @Override
  public void run() {
    out[getGlobalId()] = getGlobalId() + 1;
  }
}

package com.aparapi;

/** Runs a row of work-items on a copy of a kernel. */
interface ItemLoop {
  void runRow(KernelCopy copy);
}

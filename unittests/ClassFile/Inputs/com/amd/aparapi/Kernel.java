package com.amd.aparapi;

/** Stands for the class of Aparapi's old package. */
public class Kernel {
  public @interface Local {}
}

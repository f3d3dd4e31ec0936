package org.jvm2spirv.core.tables;

/**
 * References that a kernel follows from the rows of a table: a field, or with no field the elements
 * of a table of arrays.
 */
public record Link(String table, String owner, String field) {}

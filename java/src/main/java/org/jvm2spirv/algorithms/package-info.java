/**
 * Reduction, scan, compaction, histogram and sort, as kernels in plain Java. The package is not
 * exported.
 *
 * <p>An element of any primitive type travels as a <em>word</em>: a {@code long} that holds its
 * bits, sign-extended. So each algorithm is written once; the compiler knows the classes behind
 * every field, inlines the user's lambdas, and folds the conversions away.
 *
 * <p>Each algorithm cuts its input into a {@link org.jvm2spirv.algorithms.Partition} and combines
 * the parts' results on the host, in order. On a CPU one work-item walks a part. On a GPU a group
 * does, so that neighbouring work-items touch neighbouring elements.
 */
package org.jvm2spirv.algorithms;

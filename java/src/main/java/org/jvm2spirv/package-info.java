/**
 * Runs Java lambdas on a GPU, with Java's results and exceptions. Start with {@link
 * org.jvm2spirv.Accelerator}.
 *
 * <pre>{@code
 * try (Accelerator gpu = Accelerator.best()) {
 *   gpu.range(n).forEach(i -> c[i] = a[i] + b[i]);
 *   float dot = gpu.range(n).mapToFloat(i -> a[i] * b[i]).sum();
 * }
 * }</pre>
 *
 * <p>Unless a method says otherwise, a null argument is a {@link NullPointerException}.
 */
package org.jvm2spirv;

/**
 * The boundary to the native library: devices, programs, buffers and launches. Every class may be
 * used from any thread unless it says otherwise. Whatever owns something native frees it when it is
 * closed or collected.
 */
package org.jvm2spirv.core.jni;

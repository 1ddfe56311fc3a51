package org.portablecl.example;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** Adds vectors with an OpenCL kernel. It uses nothing of Android's, so it also runs on a desktop JVM. */
public final class VectorAdd {
  static {
    System.loadLibrary("vector_add");
  }

  private VectorAdd() {}

  /** Memory that a kernel can use in place. */
  public static FloatBuffer allocate(int count) {
    ByteBuffer bytes = ByteBuffer.allocateDirect(Math.multiplyExact(count, Float.BYTES));
    return bytes.order(ByteOrder.nativeOrder()).asFloatBuffer();
  }

  /** Takes buffers from {@link #allocate}. Callers share one kernel and its arguments, so they take turns. */
  public static synchronized void add(FloatBuffer a, FloatBuffer b, FloatBuffer sum) {
    int count = sum.capacity();
    if (a.capacity() != count || b.capacity() != count) throw new IllegalArgumentException("the lengths differ");
    int status = count == 0 ? 0 : launch(a, b, sum, count);
    if (status != 0) throw new IllegalStateException("OpenCL error " + status);
  }

  private static native int launch(FloatBuffer a, FloatBuffer b, FloatBuffer sum, int count);

  public static void main(String[] arguments) {
    int count = 100_000;
    FloatBuffer a = allocate(count), b = allocate(count), sum = allocate(count);
    for (int i = 0; i < count; i++) {
      a.put(i, i);
      b.put(i, 0.5f * i);
    }
    add(a, b, sum);
    int right = 0;
    for (int i = 0; i < count; i++) {
      if (sum.get(i) == a.get(i) + b.get(i)) right++;
    }
    System.out.println(right + " of " + count + " sums are right.");
    if (right != count) System.exit(1);
  }
}

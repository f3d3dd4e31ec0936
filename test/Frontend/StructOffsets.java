// The interface lists a struct's offsets, here of a static method's parameter.
//
// RUN: %javac -g %s -d %t
// RUN: jvm2spirv -cp %t StructOffsets::run --emit=interface | %python -c "import json, sys; \
// RUN:   [print(m['path'], m.get('offset', 0), m['stride']) \
// RUN:    for m in json.load(sys.stdin)['structs'][0]['members']]" | FileCheck %s

// CHECK: isoValue 0 40
// CHECK-NEXT: lens.id 8 40
// CHECK-NEXT: lens.focus 16 40
// CHECK-NEXT: tint 24 40
// CHECK-NOT: fileName

import java.util.HashMap;
import org.jvm2spirv.Length;
import org.jvm2spirv.Position;
import org.jvm2spirv.StructArray;

class StructOffsets {
  record Lens(@Position(1) double focus, @Position(0) short id) {}

  record Photo(
      @Position(0) String fileName,
      @Position(1) int isoValue,
      @Position(2) Lens lens,
      @Position(3) @Length(3) float[] tint) {}

  static <T> void run(int i, int[] out, HashMap<T, int[]> unused, StructArray<Photo> photos) {
    out[i] = photos.get(i).isoValue();
  }
}
